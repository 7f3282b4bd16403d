from typing import NamedTuple


class HouseRules(NamedTuple):
    """Variations that a competition or a friendly may turn on."""

    keepers_turn: bool = False
    """Except on a lucky shot, a goal must be the first card of a turn."""

    open_whistles: bool = False
    """A turn may close on a foul, a double foul, an offside or a goal kick."""

    free_discard: bool = False
    """A player may discard even when a card could be laid."""


STANDARD_RULES = HouseRules()
