from django.dispatch import Signal

game_finished = Signal()
"""Sent with `game`, once, inside the transaction that finishes it."""
