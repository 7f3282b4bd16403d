"""Calling players to their table, whichever page they are on."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from games.models import Game
from leagues.models import Entry, Fixture, Venue
from leagues.services import lobby

SOON = timedelta(hours=1)


class Call(NamedTuple):
    text: str
    url: str


def fixtures_soon(user: User) -> list[Fixture]:
    statuses = Fixture.Status.SCHEDULED, Fixture.Status.OPEN, Fixture.Status.PLAYING
    theirs = Fixture.objects.of_teams(Entry.objects.filter(roster__user=user))
    soon = theirs.filter(
        venue=Venue.ONLINE, status__in=statuses, starts_at__lt=timezone.now() + SOON
    )
    return list(soon.filter(time_known=True))


def game_of(user: User, fixture: Fixture) -> Game | None:
    if fixture.status != Fixture.Status.PLAYING:
        return None
    games = Game.objects.filter(table__fixture=fixture, table__set_aside=False, seats__user=user)
    return games.filter(finished_at=None).first()


def call_among(fixtures: list[Fixture], user: User) -> Call | None:
    for fixture in fixtures:
        if game := game_of(user, fixture):
            return Call(
                _("%(fixture)s has started.") % {"fixture": fixture}, game.get_absolute_url()
            )
    opened = (each for each in fixtures if each.status == Fixture.Status.OPEN)
    return next(filter(None, (_call_to_wait(each, user) for each in opened)), None)


def _call_to_wait(fixture: Fixture, user: User) -> Call | None:
    home, away = lobby.squads(fixture)
    for ours, theirs in ((home, away), (away, home)):
        me = next((each for each in ours.people if each.member.user_id == user.pk), None)
        if me and (me.came or me.attendance.available is not False):
            text = _("%(club)s is at the table.") if theirs.present else _("Your table is open.")
            return Call(text % {"club": theirs.entry}, fixture.get_absolute_url())
    return None
