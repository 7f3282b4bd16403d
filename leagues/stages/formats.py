"""What the rest of the site asks of a competition's format, without knowing which it is."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms

from leagues.models import Competition, Entrants
from leagues.stages.kind import StageKind
from leagues.stages.registry import FORMATS


class Format:
    """One competition's stages, in the order in which they are played."""

    def __init__(self, competition: Competition) -> None:
        self.competition = competition
        self.name, kinds = FORMATS[competition.format]
        self.stages = [kind(competition, number) for number, kind in enumerate(kinds, 1)]
        self.first, self.last = self.stages[0], self.stages[-1]

    @property
    def has_table(self) -> bool:
        return self.first.has_table

    @property
    def is_a_one_day_open(self) -> bool:
        return self.competition.checks_in and self.first.has_calendar

    @property
    def has_standings(self) -> bool:
        return self.has_table or self.first.takes_challenges

    @property
    def has_later_stage(self) -> bool:
        return self.last is not self.first and self.last.is_played

    @property
    def ends_in_a_table(self) -> bool:
        return (self.last if self.has_later_stage else self.first).has_table

    @property
    def current(self) -> StageKind:
        return next((stage for stage in self.stages[::-1] if stage.is_seeded), self.first)

    @property
    def is_seeded(self) -> bool:
        return any(stage.is_seeded for stage in self.stages)

    @property
    def going_up(self) -> int:
        """With the winner of the play-offs."""
        has_play_offs = self.last.is_for_play_off_places and self.last.is_played
        return self.competition.promoted + has_play_offs

    def setting_fields(self) -> dict[str, forms.Field]:
        kinds = [type(stage) for stage in self.stages if stage.is_played]
        return {name: getattr(kind, name).form_field() for kind in kinds for name in kind.settings}

    @property
    def fixed_settings(self) -> set[str]:
        return {name for stage in self.stages for name in stage.fixed_settings}

    @property
    def has_scorers(self) -> bool:
        """A single player's goals are in the table."""
        return self.competition.entrants != Entrants.PLAYERS

    def tiebreaks_from(self, criteria: Iterable[str]) -> list[str]:
        """After those of its own kind, and without those of any other."""
        special = {each for _name, kinds in FORMATS.values() for each in kinds[0].first_tiebreaks}
        return [*self.first.first_tiebreaks, *(each for each in criteria if each not in special)]


def choices(keys: Iterable[str]) -> list[tuple[str, Any]]:
    return [(key, FORMATS[key][0]) for key in keys]


def beginning_with(is_wanted: Callable[[type[StageKind]], bool]) -> list[str]:
    """The keys of the formats whose first stage is of such a kind, for a query."""
    return [key for key, (_name, kinds) in FORMATS.items() if is_wanted(kinds[0])]
