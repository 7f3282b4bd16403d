"""Django's admin, cut down to moderation: it changes names and access, and never a match."""

from canonniers_site.moderation.admin import accounts, games, leagues, reports
from canonniers_site.moderation.admin.base import site

__all__ = ["accounts", "games", "leagues", "reports", "site"]
