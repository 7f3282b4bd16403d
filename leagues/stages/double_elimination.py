"""A knock-out with a second chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.models import Entry, Round
from leagues.rules.bracket import Tie
from leagues.rules.double_elimination import GRAND_FINAL, SECOND_FINAL, DoubleLayout
from leagues.rules.groups import Levels
from leagues.stages import bracket_boxes
from leagues.stages.bracket import Bracket
from leagues.stages.kind import MEETINGS, Setting
from leagues.stages.knockout import SERIES, Knockout
from leagues.stages.rounds import add_rounds


@dataclass
class DoubleBracket(Bracket):
    second_final: bool = True

    @cached_property
    def layout(self) -> DoubleLayout:
        return DoubleLayout(len(self.slots))

    def _resolve(self) -> dict[int, Tie]:
        return self.layout.resolve(self.slots, self._decide, second_final=self.second_final)

    @property
    def final(self) -> int:
        return max(self.ties)

    def legs(self, number: int) -> int:
        return self.final_legs if number >= GRAND_FINAL else self.tie_legs

    def round_of(self, number: int) -> Round:
        place = self.layout.places[number]
        return Round(part=place.part, teams_left=place.teams_left)

    def placings(self) -> Levels:
        return self.layout.placings(self.ties)


class DoubleElimination(Knockout):
    settings = ("tie_legs", "final_legs", "second_final")

    tie_legs = Setting(
        1,
        forms.TypedChoiceField(
            label=_("a knock-out tie is played"), choices=[MEETINGS[0], *SERIES], coerce=int
        ),
    )
    second_final = Setting(
        True,
        forms.BooleanField(
            label=_("play a second final if the unbeaten side loses the first"), required=False
        ),
    )

    @cached_property
    def bracket(self) -> DoubleBracket:
        slots = self.row.slots if self.row else []
        legs = 1 if self.tie_legs == 2 else self.tie_legs  # it was a cup before
        final_legs, second = self.final_legs or legs, self.second_final
        return DoubleBracket(self.competition, slots, legs, final_legs, second_final=second)

    @cached_property
    def boxes(self) -> dict[str, list[bracket_boxes.Box]]:
        """Byes on the losers' side would be most of a phone's page."""
        bracket = self.bracket
        if not bracket.ties:
            return {}
        matches = {*bracket.layout.matches(bracket.slots), SECOND_FINAL}
        shown = (n for n in bracket.ties if n in matches or n < len(bracket.slots))
        return bracket_boxes.by_round(bracket, shown)

    @property
    def sides(self) -> list[dict[str, list[bracket_boxes.Box]]]:
        bracket = self.bracket
        sides: dict[str, dict[str, list[bracket_boxes.Box]]] = {}
        for number in bracket.ties:
            if (name := bracket.name_of(number)) in self.boxes:
                part = "finals" if number >= GRAND_FINAL else bracket.round_of(number).part
                sides.setdefault(part, {})[name] = self.boxes[name]
        return list(sides.values())

    def draw(self, teams: Sequence[Entry], only: slice) -> None:
        slots = self.first_round(teams)
        layout = DoubleLayout(len(slots))
        ties = layout.matches(slots) + [SECOND_FINAL] * self.second_final
        places = sorted(dict.fromkeys(layout.places[each] for each in ties), key=lambda p: p.turn)
        turns = list(dict.fromkeys(place.turn for place in places))
        dates = list(islice(self.competition.calendar.kick_offs(), len(turns)))
        add_rounds(
            self.competition.stages.create(slots=slots),
            [{"part": place.part, "teams_left": place.teams_left} for place in places],
            (dates[turns.index(place.turn)] for place in places),
        )
