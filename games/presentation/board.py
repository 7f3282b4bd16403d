"""The part of the table that everyone sees."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import TEAMS, Team
from games.engine.events import Event, Happening, ScoredPile
from games.engine.succession import SUCCESSION, Replies, Situation
from games.engine.view import View
from games.models import Seat
from games.wording.commentary import comment
from games.wording.names import TEAM_NAMES

PILE_ON_SHOW = 4
COMMENTARY_ON_SHOW = 12
ON_THE_PILE = {Happening.LAID, Happening.DISALLOWED}
NEAR_GOAL = {Situation.SHOT, Situation.LUCKY_SHOT, Situation.CANNONBALL, Situation.HALF_SAVE}


class Side(NamedTuple):
    team: Team
    name: str
    goals: int
    piles: list[tuple[ScoredPile, Seat]]


class Line(NamedTuple):
    event: Event
    player: Seat

    @property
    def team(self) -> Team:
        return self.player.team

    @property
    def text(self) -> str:
        return comment(self.event, str(self.player))


def side_name(seats: list[Seat], team: Team) -> str:
    return seats[TEAMS.index(team)].side_name or str(TEAM_NAMES[team])


@dataclass
class Board:
    view: View
    seats: list[Seat]
    celebrates: int = 3
    """For how many events a goal stays on show."""

    @cached_property
    def left(self) -> Team:
        """The home side comes first, as in any score, whichever colour it plays in."""
        return next((seat.team for seat in self.seats if seat.at_home), Team.BLANC)

    @cached_property
    def sides(self) -> list[Side]:
        piles = [(pile, self.seats[pile.seat]) for pile in self.view.goal_piles]
        return [
            Side(
                team,
                self.name_of(team),
                self.view.score[team],
                [(pile, scorer) for pile, scorer in piles if scorer.team is team],
            )
            for team in (self.left, self.left.rival)
        ]

    def name_of(self, team: Team) -> str:
        return self._side_names[team]

    @cached_property
    def _side_names(self) -> dict[Team, str]:
        return {team: side_name(self.seats, team) for team in Team}

    @cached_property
    def names(self) -> list[str]:
        return list(map(str, self.seats))

    @cached_property
    def players(self) -> list[tuple[Seat, int]]:
        """In playing order, which is a circle, from a player of the left side."""
        players = list(zip(self.seats, self.view.hand_sizes, strict=True))
        return players if self.seats[0].team is self.left else players[1:] + players[:1]

    @cached_property
    def to_play(self) -> str:
        seat = self.view.to_move
        return "" if seat is None else _("%(player)s to play.") % {"player": self.names[seat]}

    @property
    def ball_spot(self) -> str:
        situation = self.view.turn.position.situation
        if self.view.ball is None:
            return "centre"
        if situation in NEAR_GOAL:
            return "box"
        return situation if situation in {Situation.CORNER, Situation.THROW_IN} else "half"

    @property
    def ball_description(self) -> str:
        if self.view.ball is None:
            return _("The ball is at the centre.")
        return _("The ball is in the half defended by: %(team)s.") % {
            "team": self.name_of(self.view.ball)
        }

    @cached_property
    def pile(self) -> list[Line]:
        """The last few cards of the play pile, the exposed one last."""
        laid = (event for event in reversed(self.view.events) if event.what in ON_THE_PILE)
        shown = min(len(self.view.pile), PILE_ON_SHOW)
        return [self.line(event) for event in islice(laid, shown)][::-1]

    @cached_property
    def replies(self) -> Replies | None:
        """What may follow the exposed card, with the ball where it is. None at a kick-off."""
        return SUCCESSION[self.view.turn.position] if self.view.owner else None

    @cached_property
    def commentary(self) -> list[Line]:
        return [self.line(event) for event in self.view.events[: -COMMENTARY_ON_SHOW - 1 : -1]]

    @cached_property
    def moment(self) -> Line | None:
        """A goal, or a disallowed one, that is recent enough to be celebrated still."""
        for line in self.commentary[: self.celebrates]:
            if line.event.what in {Happening.SCORED, Happening.DISALLOWED}:
                return line
        return None

    def line(self, event: Event) -> Line:
        return Line(event, self.seats[event.seat])
