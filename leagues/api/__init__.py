"""The read-only JSON API. It shows nothing that the pages would not show a visitor."""
