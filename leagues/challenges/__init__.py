"""Challenging someone: on a ladder, or one club another."""
