"""Each side's chances through a finished match, judged with every hand open."""

from typing import NamedTuple

from games.bots.forecast import chance_of_a_draw, forecast, side_of, snapshot
from games.engine.cards import Team
from games.engine.match import Match
from games.engine.record import Record
from games.engine.turns import turns_of


class Chances(NamedTuple):
    """Of a win, after so many moves. What is left is the chance of a draw."""

    move: int
    blanc: float
    vert: float


def chances_through(record: Record) -> list[Chances]:
    turns = list(turns_of(record))
    starts = [match for match, _line in turns]
    last = len(starts[-1].actions) + len(turns[-1][1]) if turns else 0
    lead = _lead(record.replay())
    if record.ended:
        lead = 1 if record.ended.loser is Team.VERT else -1
    end = Chances(last, float(lead > 0), float(lead < 0))
    if not starts:
        return [end]
    snapshots = [snapshot(match, _lead(match)) for match in starts]
    hopes = forecast(snapshots, record.seats).tolist()
    draws = chance_of_a_draw(snapshots, record.seats).tolist()
    return [*map(_chances, starts, hopes, draws), end]


def _chances(match: Match, hope: float, draw: float) -> Chances:
    """`hope` is the chance of a win less that of a defeat, for the side on turn."""
    margin, decided = side_of(match.seat) * hope, max(1 - draw, abs(hope))
    blanc, vert = (round((decided + each) / 2, 3) for each in (margin, -margin))
    return Chances(len(match.actions), blanc, vert)


def _lead(match: Match) -> int:
    return match.score[Team.BLANC] - match.score[Team.VERT]
