"""Giving a competition a new address, so that no link handed out before leads to it."""

from django.db.models import Value
from django.db.models.functions import Replace
from django.urls import reverse

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Notice
from games.models import Game
from games.models.game import new_key
from leagues.clubs.services import clubs
from leagues.clubs.services.teams import update_entries
from leagues.common import notices
from leagues.common.locks import organising, other_seasons_changed
from leagues.common.slugs import is_unguessable, save_with_slug
from leagues.models import Club, Competition


def renew(competition: Competition, by: User) -> None:
    with organising(competition, by):
        replace(competition, by)


def replace(competition: Competition, by: User) -> None:
    """The caller holds the lock."""
    old = competition.get_absolute_url()
    if not is_unguessable(competition.slug):
        competition.listed_as = competition.slug
    insiders = notices.organisers(competition) | competition.entries.supporters()
    _move(competition, insiders, unguessable=not competition.listed)
    _move_tables(competition, old)
    other_seasons_changed(competition)
    for club in clubs.known_only_through(competition):
        _move(club, insiders, unguessable=True)
        update_entries(club)
    notices.tell_everyone(competition, "new_address", by)


def _move(named: Club | Competition, insiders: set[int], *, unguessable: bool) -> None:
    old = named.get_absolute_url()
    save_with_slug(named, unguessable=unguessable)  # type: ignore[type-var]
    moved = Replace("url", Value(old), Value(named.get_absolute_url()))
    notices = Notice.objects.filter(url__startswith=old)
    notices.exclude(user__in=insiders).update(url=reverse("home"))
    notices.update(url=moved)


def _move_tables(competition: Competition, old: str) -> None:
    """A table links to its fixture, and would give the new address away."""
    games = Game.objects.filter(table__fixture__competition=competition)
    ended = list(games.exclude(finished_at=None).select_related("table").defer("deck"))
    for game in ended:
        game.key = new_key()
        game.parent_url = reverse("leagues:fixture", args=[competition.slug, game.table.fixture_id])
    Game.objects.bulk_update(ended, ["key", "parent_url"], batch_size=500)
    # People are sitting at the others. The home page lists their fixtures.
    games.filter(parent_url__startswith=old, finished_at=None).update(parent_url=reverse("home"))
