"""Shaping a competition's data for pages and feeds."""
