"""What the server tells the apps above it."""

from django.dispatch import Signal

before_serving = Signal()
"""Sent by `serve` with its `stdout`, once the database is up to date."""

warming_up = Signal()
"""Sent by each web process as it starts, from a thread that nobody waits for."""

still_serving = Signal()
"""Sent every second by each web process. It has `silent_since` from its start or a failure, until
the receivers return True.
"""
