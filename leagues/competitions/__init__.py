"""Creating, entering and drawing a competition; rulings, seasons and its public pages."""
