"""A ladder. Its order is worked out afresh from all that has happened on it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple


class Change(StrEnum):
    JOINED = "joined"
    CLIMBED = "climbed"
    HELD = "held"
    SLIPPED = "slipped"
    LEFT = "left"


class Join(NamedTuple):
    at: datetime
    player: int


class Leave(NamedTuple):
    at: datetime
    player: int


class Match(NamedTuple):
    at: datetime
    players: tuple[int, int]
    winner: int | None
    came: tuple[int, ...]
    """Those who did not forfeit it."""
    fixture: int | None = None


class Step(NamedTuple):
    """One line of its history."""

    at: datetime
    change: Change
    player: int
    place: int
    other: int | None = None
    fixture: int | None = None


class Ladder:
    """Events of one instant count in the order in which they are given."""

    def __init__(
        self, events: Iterable[Join | Match | Leave], idle: timedelta | None, until: datetime
    ) -> None:
        self.order: list[int] = []
        self.history: list[Step] = []
        self._idle = idle
        self._last_played: dict[int, datetime] = {}
        self._idle_since: dict[int, datetime] = {}
        for event in sorted(events, key=lambda each: each.at):
            self._let_time_pass(min(event.at, until))
            if isinstance(event, Match):
                self._play(event)
            elif isinstance(event, Join):
                self.order.append(event.player)
                self._idle_since[event.player] = event.at
                self._note(event.at, Change.JOINED, event.player)
            else:
                self._note(event.at, Change.LEFT, event.player)
                self.order.remove(event.player)
                del self._idle_since[event.player]
        self._let_time_pass(until)

    def within_reach(self, player: int, places: int) -> list[int]:
        index = self.order.index(player)
        return self.order[max(index - places, 0) : index]

    def _note(self, at: datetime, change: Change, player: int, *about: int | None) -> None:
        self.history.append(Step(at, change, player, self.order.index(player) + 1, *about))

    def _play(self, match: Match) -> None:
        """A winner from below takes the loser's place, and all in between move down one."""
        if not all(player in self._idle_since for player in match.players):
            return
        for player in match.came:
            self._last_played[player] = self._idle_since[player] = match.at
        upper, lower = sorted(match.players, key=self.order.index)
        if match.winner == lower:
            self.order.remove(lower)
            self.order.insert(self.order.index(upper), lower)
            self._note(match.at, Change.CLIMBED, lower, upper, match.fixture)
        else:
            self._note(match.at, Change.HELD, upper, lower, match.fixture)

    def _let_time_pass(self, until: datetime) -> None:
        """After each idle period a player slips a place, if the one below has played meanwhile.

        So a holiday moves nobody. Nor does the leader slip, having nobody to challenge.
        """
        idle_since = self._idle_since
        while (
            self._idle and idle_since and (since := min(idle_since.values())) + self._idle <= until
        ):
            for player in [each for each in self.order[::-1] if idle_since[each] == since]:
                idle_since[player] = now = since + self._idle
                index = self.order.index(player)
                for below in self.order[index + 1 : index + 2] if index else ():
                    if self._last_played.get(below, since) > since:
                        self.order[index : index + 2] = below, player
                        self._note(now, Change.SLIPPED, player, below)
