"""What the server tells the apps above it."""

from django.dispatch import Signal

before_serving = Signal()
"""Sent by `serve` with its `stdout`, once the database is up to date."""

still_serving = Signal()
"""Sent every second while pages are served. `interrupted` says that the last one failed."""
