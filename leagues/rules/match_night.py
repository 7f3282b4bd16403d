"""Deciding when an open table starts, and when a side has failed to turn up."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Turnout:
    present: int = 0
    came: bool = False
    """Someone has been at this table, even if they have stepped away."""
    complete: bool = True
    """Everyone who is expected is there."""
    all_ready: bool = True
    played_by_robots: bool = False
    held_up: bool = False
    """Someone who is expected is still seated at another fixture."""

    @property
    def can_start(self) -> bool:
        return bool(self.present or self.played_by_robots)

    @property
    def absent(self) -> bool:
        return not (self.can_start or self.came)


class Call(Enum):
    WAIT = auto()
    START = auto()
    FORFEIT = auto()
    POSTPONE = auto()


def call(
    sides: tuple[Turnout, Turnout], *, kicked_off: bool, grace_over: bool, robots_fill_in: bool
) -> Call:
    complete = all(side.complete for side in sides)
    somebody_absent = any(side.absent for side in sides)
    agreed = any(side.present for side in sides) and all(side.all_ready for side in sides)
    if not kicked_off:
        return Call.START if complete and agreed else Call.WAIT
    if complete or (agreed and all(side.can_start for side in sides)):
        return Call.START
    if not grace_over or any(side.held_up for side in sides):
        return Call.WAIT
    if robots_fill_in:
        # Robots must not settle the match of someone who came for it.
        has_stepped_away = any(side.came for side in sides) and not any(
            side.present for side in sides
        )
        return Call.POSTPONE if has_stepped_away else Call.START
    if somebody_absent:
        return Call.FORFEIT
    # With nobody at the table, the order of the seats would decide who walks out first.
    return Call.START if any(side.can_start for side in sides) else Call.POSTPONE
