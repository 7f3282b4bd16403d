"""Federations, and what a lone competition can have too: news, and closed periods."""
