"""A finished match's review, as the player of one seat reads it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from games.bots.chances import Chances
from games.bots.club import Line
from games.bots.reasons import cards_of
from games.bots.review import Decision
from games.engine.actions import CARD_DISCARDED_BY
from games.engine.cards import Card, team_of
from games.engine.events import ScoredPile
from games.engine.turns import turns_of
from games.engine.view import View, view_of
from games.models import Game, Move, Review, Seat
from games.presentation.hand import ORDER
from games.presentation.report import minute_of
from games.services import tutorial
from games.wording.reasons import reason_in_words

COSTLIEST = 3
WIDTH, HEIGHT = 360, 140


class Play(NamedTuple):
    cards: list[Card]
    is_a_discard: bool

    @classmethod
    def of(cls, line: Line) -> "Play":
        return cls(cards_of(line), line[0] in CARD_DISCARDED_BY)


@dataclass
class Moment:
    """A decision, with the position as its player saw it."""

    decision: Decision
    view: View
    minute: int

    @property
    def hand(self) -> list[Card]:
        return sorted(self.view.hand, key=ORDER.index)

    @property
    def exposed(self) -> Card | None:
        """None at a kick-off."""
        return self.view.pile[-1] if self.view.owner else None

    @property
    def score(self) -> tuple[int, int]:
        team = team_of(self.decision.seat)
        return self.view.score[team], self.view.score[team.rival]

    @property
    def played(self) -> Play:
        return Play.of(self.decision.played)

    @property
    def other(self) -> Play:
        return Play.of(self.decision.other)

    @property
    def points(self) -> float:
        return 100 * abs(self.decision.gain)

    @property
    def why(self) -> str:
        return reason_in_words(self.decision.reason, self.decision.facts)


class Slice(NamedTuple):
    """The part of the graph that leads to one move."""

    move: int
    x: int
    width: int


class Goal(NamedTuple):
    move: int
    x: int
    is_ours: bool


class Graph(NamedTuple):
    """The reader's chances rise from the foot, their rivals' hang from the top."""

    ours: str
    theirs: str
    slices: list[Slice]
    goals: list[Goal]


class Shares(NamedTuple):
    """In points of a win. With the 50 at the start, they add up to the result."""

    own_play: int
    rivals_play: int
    luck: int


@dataclass
class ReviewPage:
    seat: Seat
    sides: tuple[str, str]
    graph: Graph
    shares: Shares
    costliest: list[Moment]
    best: Moment | None


def page_of(game: Game, review: Review, seats: list[Seat], seat: Seat) -> ReviewPage:
    record, team = game.record(), seat.team
    chances = [Chances(*each) for each in review.chances or ()]
    decisions = _chosen(game, [Decision(**each) for each in review.decisions])
    own = [each for each in decisions if each.seat == seat.number]
    starts = {len(match.actions): match for match, _played in turns_of(record)}

    def moment(decision: Decision) -> Moment:
        view = view_of(starts[decision.move], seat.number)
        return Moment(decision, view, minute_of(decision.move, chances[-1].move))

    costly = sorted((each for each in own if each.loss > 0), key=_cost, reverse=True)
    best = max((each for each in own if each.gain > 0), key=_merit, default=None)
    rival = next(each for each in seats if each.team is not team)
    result = 50 if game.winner is None else 100 * (game.winner is team)
    ours, theirs = (
        max(0, round(100 * sum(e.loss for e in decisions if team_of(e.seat) is side)))
        for side in (team, team.rival)
    )
    return ReviewPage(
        seat=seat,
        sides=(rival.rivals_among(seats), seat.rivals_among(seats)),
        graph=_graph(chances, record.replay().goal_piles, seat),
        shares=Shares(-ours, theirs, result - 50 + ours - theirs),
        costliest=list(map(moment, costly[:COSTLIEST])),
        best=best and moment(best),
    )


def _chosen(game: Game, decisions: list[Decision]) -> list[Decision]:
    """Without those that the server or a lesson took for someone, even in part."""
    not_chosen = Move.By.STAND_IN, Move.By.AUTOMATIC, Move.By.COPIED
    taken = set(game.moves.filter(by__in=not_chosen).values_list("number", flat=True))
    if game.kind == Game.Kind.TUTORIAL:
        taken |= set(range(1, len(tutorial.SCRIPT) + 1))
    return [e for e in decisions if taken.isdisjoint(range(e.move + 1, e.move + len(e.played) + 1))]


def _cost(decision: Decision) -> tuple[bool, float]:
    return decision.is_a_mistake, decision.loss


def _merit(decision: Decision) -> tuple[bool, bool, bool, float]:
    """Laying a Goal that is there takes no finding."""
    is_obvious = decision.reason == "no_goal"
    return decision.is_the_experts, decision.is_clear, not is_obvious, decision.gain


def _graph(chances: list[Chances], piles: list[ScoredPile], seat: Seat) -> Graph:
    def x(move: int) -> int:
        return WIDTH * move // max(chances[-1].move, 1)

    def area(side: str, edge: int) -> str:
        spots = (f"{x(e.move)},{abs(edge - round(HEIGHT * getattr(e, side)))}" for e in chances)
        return f"0,{edge} {' '.join(spots)} {WIDTH},{edge}"

    return Graph(
        ours=area(seat.team, HEIGHT),
        theirs=area(seat.team.rival, 0),
        slices=[Slice(a.move, x(a.move), x(b.move) - x(a.move)) for a, b in pairwise(chances)],
        goals=[Goal(pile.move, x(pile.move), team_of(pile.seat) is seat.team) for pile in piles],
    )
