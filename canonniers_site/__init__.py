from time import monotonic

STARTED_AT = monotonic()
"""Noted before the slow imports, for a command that must end within a given time."""

from canonniers_site.celery import app as celery_app  # noqa: E402

__all__ = ["STARTED_AT", "celery_app"]
