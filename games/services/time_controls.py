"""How long a person has to move. A time control gives the next deadline, and mends an outage."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.conf import settings

from canonniers_site.core.nights import Daytime
from games.engine.cards import Team, team_of
from games.models import Game, Heartbeat, Seat

Columns = dict[str, Any]
NO_TIME = timedelta()


class Wait(NamedTuple):
    """The person whom the table is about to wait for."""

    seat: Seat
    has_moved: bool
    """Whether anything was played since the game was read."""
    is_mid_turn: bool
    is_left_to_the_server: bool
    """They are there and must discard. If they do not, the server will."""


@dataclass
class TimeControl(ABC):
    game: Game
    seats: list[Seat]

    @abstractmethod
    def columns(self, wait: Wait | None, now: datetime) -> Columns:
        """What to save with a move. `due_at` is among them if `wait` has a deadline."""

    @abstractmethod
    def after_outage(self, down_since: datetime, now: datetime) -> Columns:
        """For a game that was waiting for someone."""

    def as_read(self) -> Columns:
        """What must not have changed in the meantime, for `columns` to be right."""
        return {}


class TurnClock(TimeControl):
    """For a live match: so many seconds for each turn."""

    # Even with no clock, someone who has left must not keep the others waiting for ever.
    LONGEST_TURN = timedelta(minutes=5)
    # Someone who lays a card at the last moment still gets to finish the turn.
    TO_FINISH_A_TURN = timedelta(seconds=10)

    @property
    def turn(self) -> timedelta:
        return timedelta(seconds=self.game.turn_seconds) or self.LONGEST_TURN

    def columns(self, wait: Wait | None, now: datetime) -> Columns:
        game = self.game
        devices = {seat.device or seat.number for seat in self.seats if not seat.bot}
        if not (wait and (game.turn_seconds or len(devices) > 1)):
            return {}
        same_turn = wait.is_mid_turn or not wait.has_moved
        if not (same_turn and game.status == Game.Status.PLAYING and game.on_clock and game.due_at):
            return {"due_at": now + self.turn}
        if not wait.has_moved:
            return {"due_at": game.due_at}
        return {"due_at": max(game.due_at, now + min(self.TO_FINISH_A_TURN, self.turn))}

    def after_outage(self, down_since: datetime, now: datetime) -> Columns:
        return {"due_at": now + self.turn}


class Banks(TimeControl):
    """For a match over days: so much time for each side, in all.

    It runs only while it is day for every player. Every hour of that daytime then comes out of
    one bank or the other, so banks that add up to less than it end the match in time.
    """

    # Robots' pauses come out of no bank, and a whole match of them takes about five minutes.
    MARGIN = timedelta(minutes=30)
    TO_DISCARD = timedelta(seconds=45)

    @cached_property
    def daytime(self) -> Daytime:
        zones = [seat.time_zone for seat in self.seats if not seat.bot]
        return Daytime.shared_by(zones or [settings.TIME_ZONE], self.game.created_at)

    @cached_property
    def sides(self) -> list[Team]:
        """Those with people, since robots need no time."""
        return [t for t in Team if any(seat.team is t and not seat.bot for seat in self.seats)]

    def left(self, moment: datetime) -> dict[Team, timedelta]:
        game = self.game
        if game.banks_as_of is None or game.blanc_bank is None or game.vert_bank is None:
            assert game.length
            return self.fitted(dict.fromkeys(Team, NO_TIME), moment, moment + game.length)
        banks = {Team.BLANC: game.blanc_bank, Team.VERT: game.vert_bank}
        if game.on_clock and game.awaited_seat is not None:
            team, used = team_of(game.awaited_seat), self.daytime.between(game.banks_as_of, moment)
            banks[team] = max(banks[team] - used, NO_TIME)
        return banks

    def fitted(
        self, banks: dict[Team, timedelta], now: datetime, ends_by: datetime
    ) -> dict[Team, timedelta]:
        """Time to spare is shared equally. Time that is short is taken in proportion."""
        there_is = max(self.daytime.between(now, ends_by) - self.MARGIN, NO_TIME)
        held = sum(banks.values(), NO_TIME)
        if there_is < held:
            return {team: bank * (there_is / held) for team, bank in banks.items()}
        return banks | {t: banks[t] + (there_is - held) / len(self.sides) for t in self.sides}

    def columns(self, wait: Wait | None, now: datetime) -> Columns:
        banks = self.left(Heartbeat.served_until(now) if self.game.banks_as_of else now)
        columns: Columns = self.stored(banks, now) | {"awaited_seat": wait and wait.seat.number}
        if wait:
            columns["due_at"] = self.daytime.after(now, banks[wait.seat.team])
        if wait and wait.is_left_to_the_server:
            columns["due_at"] = min(columns["due_at"], now + self.TO_DISCARD)
        return columns

    def after_outage(self, down_since: datetime, now: datetime) -> Columns:
        game = self.game
        assert game.banks_as_of
        assert game.due_at
        stopped_at = max(down_since, game.banks_as_of)
        due_at = self.daytime.after(now, self.daytime.between(stopped_at, game.due_at))
        return self.stored(self.left(stopped_at), now) | {"due_at": due_at}

    def as_read(self) -> Columns:
        return {"banks_as_of": self.game.banks_as_of} if self.game.banks_as_of else {}

    @staticmethod
    def stored(banks: dict[Team, timedelta], now: datetime) -> Columns:
        return {"blanc_bank": banks[Team.BLANC], "vert_bank": banks[Team.VERT], "banks_as_of": now}


def time_control_of(game: Game, seats: list[Seat]) -> TimeControl:
    return (Banks if game.is_over_days else TurnClock)(game, seats)
