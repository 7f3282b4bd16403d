"""A competition's tables as its pages show them, with their charts and forecasts."""
