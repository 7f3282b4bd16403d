"""The ways to reach someone who is not on the site. Each has its own deliveries and its own job."""
