"""Deciding when an open table starts, and when a side has failed to turn up."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Turnout:
    present: int = 0
    complete: bool = True
    """Everyone who is expected is there."""
    all_ready: bool = True
    played_by_computer: bool = False
    held_up: bool = False
    """Someone who is expected is still seated at another fixture."""

    @property
    def absent(self) -> bool:
        return not (self.present or self.played_by_computer)


class Call(Enum):
    WAIT = auto()
    START = auto()
    FORFEIT = auto()


def call(
    sides: tuple[Turnout, Turnout], *, kicked_off: bool, grace_over: bool, computer_fills_in: bool
) -> Call:
    complete = all(side.complete for side in sides)
    somebody_absent = any(side.absent for side in sides)
    agreed = any(side.present for side in sides) and all(side.all_ready for side in sides)
    if not kicked_off:
        return Call.START if complete and agreed else Call.WAIT
    if complete or (agreed and not somebody_absent):
        return Call.START
    if not grace_over or any(side.held_up for side in sides):
        return Call.WAIT
    return Call.FORFEIT if somebody_absent and not computer_fills_in else Call.START
