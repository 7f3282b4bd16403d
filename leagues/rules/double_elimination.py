"""A bracket in which it takes two defeats to go out.

The winners' side is a plain knock-out, with the same numbers. The losers' side follows it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from leagues.rules import bracket
from leagues.rules.bracket import FINAL, LoserOf, Slot, Source, Tie, WinnerOf

GRAND_FINAL, SECOND_FINAL = 1001, 1002
"""Above the number of any other tie."""


class Place(NamedTuple):
    """The round that a tie belongs to."""

    part: str
    teams_left: int
    """On the winners' side, of that side; otherwise in all."""
    turn: int
    """Rounds of the same turn can be played at the same time."""


class DoubleLayout:
    def __init__(self, size: int) -> None:
        self.sources = dict(bracket.single_elimination(size, third_place=False))
        self.places = {
            tie: Place("winners", left, (size // left).bit_length() - 1)
            for tie in self.sources
            for left in [bracket.teams_left(tie)]
        }
        self._size, self._left, self._turn = size, size, 1
        survivors = self._losers_of(size // 2)
        crossings = [0]
        while len(survivors) > 1:
            survivors = self._play(list(zip(survivors[::2], survivors[1::2], strict=True)))
            dropping = self._losers_of(len(survivors))
            crossings = [each // 2 for each in crossings]
            crossings.append(crossing := _furthest_from(crossings, len(dropping)))
            survivors = self._play([(dropping[n ^ crossing], s) for n, s in enumerate(survivors)])
        self.sources[GRAND_FINAL] = WinnerOf(FINAL), survivors[0]
        self.places[GRAND_FINAL] = Place("grand_final", 2, self._turn)
        self.places[SECOND_FINAL] = Place("second_final", 2, self._turn + 1)

    def _losers_of(self, ties: int) -> list[Source]:
        """Of the winners' round that has so many."""
        return [LoserOf(number) for number in range(ties, 2 * ties)]

    def _play(self, pairs: list[tuple[Source, Source]]) -> list[Source]:
        numbers = range(len(self.sources) + 1, len(self.sources) + 1 + len(pairs))
        self.sources.update(zip(numbers, pairs, strict=True))
        self.places.update(dict.fromkeys(numbers, Place("losers", self._left, self._turn)))
        self._left, self._turn = self._left - len(pairs), self._turn + 1
        return list(map(WinnerOf, numbers))

    def resolve(
        self,
        seeds: Sequence[int | None],
        decide: Callable[[int, int, int], Slot],
        *,
        second_final: bool,
    ) -> dict[int, Tie]:
        """There is a second final only once the first has been its loser's first defeat."""
        ties = bracket.resolve(self.sources, seeds, decide)
        final = ties[GRAND_FINAL]
        if second_final and final.is_a_match and final.winner == final.second:
            winner = decide(SECOND_FINAL, *final.teams)
            ties[SECOND_FINAL] = Tie(SECOND_FINAL, final.first, final.second, winner)
        return ties

    def matches(self, seeds: Sequence[int | None]) -> list[int]:
        """The ties that are no byes, if nobody withdraws."""
        ties = bracket.resolve(self.sources, seeds, lambda _number, first, _second: first)
        return [number for number, tie in ties.items() if tie.is_a_match]

    def placings(self, ties: dict[int, Tie]) -> list[list[int]]:
        """Every team, in groups that went out in the same round, the champion first."""
        went: dict[int, int] = {}
        for number, tie in ties.items():
            # Only a team that missed its match goes out on the winners' side.
            extra = self._size if self.places[number].part == "winners" else 0
            went.update(dict.fromkeys(tie.teams, self.places[number].teams_left + extra))
        if isinstance(champion := ties[max(ties)].winner, int):
            went[champion] = 1
        return [[team for team in went if went[team] == far] for far in sorted(set(went.values()))]


def _furthest_from(crossings: list[int], ties: int) -> int:
    """Who drops from tie n goes to place `n ^ crossing`: far from anyone they may have beaten."""
    return max(
        range(ties), key=lambda new: [min((new ^ old).bit_length() for old in crossings), new]
    )
