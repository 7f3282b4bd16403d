"""Knock-out brackets. A bracket is worked out afresh from its first-round slots and its results."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from leagues.rules.matching import cheapest_pairing
from leagues.rules.outcomes import Outcome, Verdict

THIRD_PLACE = 0
FINAL = 1


class Open(Enum):
    """A place that no team fills."""

    NOT_YET = auto()
    NOBODY = auto()


Slot = int | Open


@dataclass(frozen=True)
class Seed:
    place: int


@dataclass(frozen=True)
class WinnerOf:
    tie: int


@dataclass(frozen=True)
class LoserOf:
    tie: int


Source = Seed | WinnerOf | LoserOf
Layout = Mapping[int, tuple[Source, Source]]
"""Where each tie's two teams come from. A tie is listed after those that feed it."""


@dataclass(frozen=True)
class Tie:
    number: int
    """1 is the final, and tie n is fed by ties 2n and 2n+1. 0 is the match for third place."""
    first: Slot
    second: Slot
    winner: Slot

    @property
    def teams(self) -> list[int]:
        return [slot for slot in (self.first, self.second) if isinstance(slot, int)]

    @property
    def is_a_match(self) -> bool:
        return len(self.teams) == 2

    @property
    def loser(self) -> Slot:
        if self.winner is Open.NOT_YET:
            return Open.NOT_YET
        if self.winner is Open.NOBODY or not self.is_a_match:
            return Open.NOBODY
        return self.second if self.winner == self.first else self.first


def teams_left(tie_number: int) -> int:
    return 1 << max(tie_number, FINAL).bit_length()


def bracket_size(teams: int) -> int:
    return 1 << max(teams - 1, 1).bit_length()


def seeded_slots(
    seeds: Sequence[int], groups: Mapping[int, Hashable] | None = None
) -> list[int | None]:
    """The first round in pairs. The best seeds get the byes, and meet as late as possible."""
    size = bracket_size(len(seeds))
    order = [0]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    placed = _keeping_groups_apart(seeds, groups, order) if groups else seeds
    return [placed[seed] if seed < len(placed) else None for seed in order]


def _keeping_groups_apart(
    seeds: Sequence[int], groups: Mapping[int, Hashable], order: list[int]
) -> list[int]:
    """Reorder as little as it takes to avoid a rematch, and to give a group's two a half each."""
    size, placed = len(order), list(seeds)
    byes, top_half = size - len(seeds), set(order[: size // 2])
    mates = {team: [each for each in seeds if groups[each] == groups[team]] for team in seeds}
    dear = len(seeds) ** 3 + 1

    def cost(team: int, seed: int) -> int:
        pair = mates[team][:2]
        others = (placed.index(each) for each in pair if each != team and team in pair)
        same_half = any((other in top_half) == (seed in top_half) for other in others)
        is_a_visitor = seed >= size // 2
        rematch = is_a_visitor and groups[placed[size - 1 - seed]] == groups[team]
        return (placed.index(team) - seed) ** 2 + dear * same_half + dear**2 * rematch

    def reorder(among: Sequence[int]) -> None:
        # A slot is written as a negative number, which no team has.
        costs = {(placed[old], ~new): cost(placed[old], new) for old in among for new in among}
        for team, slot in cheapest_pairing(costs):
            placed[~slot] = team

    for place in (1, 0):  # the runners-up move before the winners do, and no bye changes hands
        theirs = [seed for seed, team in enumerate(placed) if mates[team].index(team) == place]
        reorder([seed for seed in theirs if seed < byes])
        reorder([seed for seed in theirs if seed >= byes])
    reorder(range(size // 2, len(seeds)))
    return placed


def single_elimination(size: int, *, third_place: bool) -> Layout:
    def source(number: int) -> Source:
        return Seed(number - size) if number >= size else WinnerOf(number)

    numbers = sorted(range(FINAL, size), key=teams_left, reverse=True)
    layout = {number: (source(2 * number), source(2 * number + 1)) for number in numbers}
    if third_place and size >= 4:
        layout[THIRD_PLACE] = LoserOf(2), LoserOf(3)
    return layout


def resolve(
    layout: Layout, seeds: Sequence[int | None], decide: Callable[[int, int, int], Slot]
) -> dict[int, Tie]:
    """Every tie, the earliest first. `decide(number, first, second)` gives a match's winner."""
    ties: dict[int, Tie] = {}

    def fill(source: Source) -> Slot:
        if isinstance(source, Seed):
            return Open.NOBODY if (team := seeds[source.place]) is None else team
        return ties[source.tie].winner if isinstance(source, WinnerOf) else ties[source.tie].loser

    for number, sources in layout.items():
        first, second = map(fill, sources)
        if isinstance(first, int) and isinstance(second, int):
            winner = decide(number, first, second)
        elif Open.NOT_YET in (first, second):
            winner = Open.NOT_YET
        else:
            winner = second if first is Open.NOBODY else first
        ties[number] = Tie(number, first, second, winner)
    return ties


def winner_over(legs: Sequence[Outcome], *, by_goals: bool) -> Slot:
    """NOT_YET means level. A side that stays away from a leg cannot win on the other one."""
    if all(leg.verdict == Verdict.BOTH_LOSE for leg in legs):
        return Open.NOBODY
    teams = legs[0].home, legs[0].away or 0
    merits = {team: [0, 0] for team in teams}
    for leg in legs:
        sides = (
            (leg.home, leg.home_goals, Verdict.HOME),
            (leg.away or 0, leg.away_goals, Verdict.AWAY),
        )
        for team, goals, win in sides:
            won = leg.verdict == win
            merits[team][0] -= leg.forfeit and not won
            merits[team][1] += goals if by_goals and len(legs) > 1 else won
    first, second = (merits[team] for team in teams)
    return Open.NOT_YET if first == second else max(teams, key=merits.__getitem__)


def ends_a_series(played: Sequence[Outcome], still_to_play: int) -> bool:
    """Of the best of three or five: a side has stayed away, or can no longer be caught."""
    wins = Counter(each.home for each in played if each.verdict == Verdict.HOME)
    wins.update(each.away or 0 for each in played if each.verdict == Verdict.AWAY)
    most, fewest, *_nobody = [*sorted(wins.values(), reverse=True), 0, 0]
    return most - fewest > still_to_play or any(each.forfeit for each in played)


def placings(ties: Mapping[int, Tie]) -> list[list[int]]:
    """Every team, in groups that went equally far, the champion first."""
    went: dict[int, int] = {}
    for number, tie in ties.items():
        if number != THIRD_PLACE:
            went.update(dict.fromkeys(tie.teams, teams_left(number)))
    for number, place in ((THIRD_PLACE, 3), (FINAL, 1)):
        if number in ties and isinstance(winner := ties[number].winner, int):
            went[winner] = place
    return [[team for team in went if went[team] == far] for far in sorted(set(went.values()))]
