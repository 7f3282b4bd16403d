"""Why a match has no date, in words that a captain can act on."""

from collections.abc import Callable
from datetime import date

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.rules.planning.diary import Explanation, Obstacle

OBSTACLES = {
    Obstacle.CLOSED: _("in a closed period"),
    Obstacle.HOME_CANNOT: _("%(home)s cannot play"),
    Obstacle.AWAY_CANNOT: _("%(away)s cannot play"),
    Obstacle.HOME_BUSY: _("%(home)s has a match that day, or two close to it"),
    Obstacle.AWAY_BUSY: _("%(away)s has a match that day, or two close to it"),
    Obstacle.SHARED_PLAYERS: _("some of their players are in another team that plays that day"),
    Obstacle.ROOM_FULL: _("the room is full"),
    Obstacle.OTHER_MEETING: _("too close to the other match between them"),
}


def why_left_out(why: Explanation, home: object, away: object, show: Callable[[date], str]) -> str:
    teams = {"home": home, "away": away}
    counted = [f"{OBSTACLES[each] % teams} ({count})" for each, count in why.obstacles.items()]
    if counted:
        facts = teams | {"reasons": "; ".join(counted)}
        words = [
            gettext("Every date on which %(home)s can host is ruled out: %(reasons)s.") % facts
        ]
    else:
        words = [gettext("%(home)s has no date on which it can host this match.") % teams]
    if day := why.extra_date:
        words.append(
            gettext("It would fit if %(home)s could host on %(day)s.")
            % (teams | {"day": show(day)})
        )
    if day := why.would_do_if_away_could:
        words.append(
            gettext("It would fit if %(away)s could play on %(day)s.")
            % (teams | {"day": show(day)})
        )
    return " ".join(words)
