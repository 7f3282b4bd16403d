"""Django's admin, cut down to moderation: it changes names and access, and never a match."""

from leagues.moderation.admin import accounts, games, leagues, players, reports, texts
from leagues.moderation.admin.base import site

__all__ = ["accounts", "games", "leagues", "players", "reports", "site", "texts"]
