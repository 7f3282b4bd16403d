"""The organiser's decisions on results, withdrawals and ties."""

from itertools import product
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.common.fields import LineField, MomentField, PublishReasonField
from leagues.models import Competition, Entry, Fixture, Protest, Side
from leagues.models.results import MOST_GOALS
from leagues.stages.formats import Format
from leagues.stages.leaving import can_undo_results
from leagues.wording.labels import ZONES


class RulingForm(forms.Form):
    reason = LineField(label=_("Reason"), max_length=200)
    publish = PublishReasonField()
    reset = forms.BooleanField(
        label=_("Reset the later matches that this changes, even if they have begun"),
        required=False,
    )

    def __init__(self, data: Any, fixture: Fixture) -> None:
        super().__init__(data)
        self.fixture = fixture
        self.order_fields([name for name in self.fields if name not in RulingForm.base_fields])
        if Format(fixture.competition).ends_in_a_table or fixture.status not in {
            "finished",
            "void",
        }:
            del self.fields["reset"]


class ReplayForm(RulingForm):
    starts_at = MomentField(label=_("New kick-off"), help_text=_("In your own time zone."))


class ProtestRulingForm(RulingForm):
    outcome = forms.ChoiceField(label=_("Your ruling"), widget=forms.RadioSelect)
    starts_at = MomentField(
        label=_("New kick-off"), help_text=_("Only if it is replayed."), required=False
    )

    def __init__(self, data: Any, protest: Protest) -> None:
        super().__init__(data, protest.fixture)
        penalty = _("%(club)s loses by penalty") % {"club": protest.rival}
        choices = dict(Protest.Outcome.choices) | {Protest.Outcome.PENALTY.value: penalty}
        self.fields["outcome"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("outcome") == Protest.Outcome.REPLAY and data.get("starts_at", "") is None:
            self.add_error("starts_at", _("Say when it is replayed."))


def _box(fixture: Fixture, side: Side, board: int) -> str:
    return f"{side}_{fixture.pk}" if board == 1 else f"{side}_{fixture.pk}_{board}"


class RoundResultsForm(forms.Form):
    """Two boxes for each board of these fixtures."""

    def __init__(self, data: Any, fixtures: list[Fixture]) -> None:
        super().__init__(data)
        self.fixtures = fixtures
        for fixture in fixtures:
            for board, side in product(range(1, fixture.table_count + 1), Side):
                label = _("Goals of %(team)s") % {"team": fixture.team(side)}
                if fixture.table_count > 1:
                    label += ", " + _("Table %(number)s") % {"number": board}
                self.fields[_box(fixture, side, board)] = forms.IntegerField(
                    min_value=0,
                    max_value=MOST_GOALS,
                    required=False,
                    widget=forms.NumberInput({"aria-label": label, "inputmode": "numeric"}),
                )

    def lines(self) -> list[tuple[Fixture, list[list[forms.BoundField]]]]:
        return [
            (
                each,
                [[self[_box(each, side, n + 1)] for side in Side] for n in range(each.table_count)],
            )
            for each in self.fixtures
        ]

    def clean(self) -> dict[str, Any]:
        filled = {name for name in self.data if name.startswith(tuple(Side)) and self.data[name]}
        if filled - set(self.fields):
            raise forms.ValidationError(
                _(
                    "One of these matches has been reported meanwhile, and is no longer listed. "
                    "Check the others, and save again."
                )
            )
        for _fixture, boards in self.lines():
            names = {box.name for boxes in boards for box in boxes}
            for empty in names - filled if names & filled else ():
                self.add_error(empty, _("Give the number of goals."))
        return self.cleaned_data

    def scores(self) -> dict[Fixture, list[tuple[int, int]]]:
        data = self.cleaned_data
        return {
            fixture: [(data[home.name], data[away.name]) for home, away in boards]
            for fixture, boards in self.lines()
            if data[boards[0][0].name] is not None
        }


class WithdrawalForm(forms.Form):
    fate = forms.ChoiceField(
        label=_("What becomes of its matches"),
        choices=Entry.Fate.choices,
        initial=Entry.Fate.KEEP,
        widget=forms.RadioSelect,
    )
    reason = LineField(label=_("Reason"), max_length=200, required=False)
    publish = PublishReasonField()

    def __init__(self, data: Any, competition: Competition) -> None:
        super().__init__(data)
        if not can_undo_results(competition):
            self.fields["fate"].choices = Entry.Fate.choices[:1]  # type: ignore[attr-defined]


class TieForm(forms.Form):
    """A place for each level team, unless lots are to be drawn."""

    lots = forms.BooleanField(label=_("Draw lots instead"), required=False)
    reason = LineField(label=_("Reason"), max_length=200, required=False)
    publish = PublishReasonField()

    def __init__(self, data: Any, teams: list[Entry], places: list[tuple[int, str]]) -> None:
        super().__init__(data)
        self.teams = teams
        labels = [f"{rank} – {ZONES[zone]}" if zone else rank for rank, zone in places]
        for team in teams:
            self.fields[f"place_{team.pk}"] = forms.TypedChoiceField(
                label=str(team),
                choices=[("", "–"), *enumerate(labels, 1)],
                coerce=int,
                required=False,
            )
        self.order_fields([f"place_{team.pk}" for team in teams])

    def clean(self) -> dict[str, Any]:
        places = {team.pk: self.cleaned_data.get(f"place_{team.pk}") or 0 for team in self.teams}
        if not self.cleaned_data["lots"] and sorted(places.values()) != list(
            range(1, len(places) + 1)
        ):
            raise forms.ValidationError(_("Give each team a different place, or draw lots."))
        return self.cleaned_data | {"order": sorted(places, key=places.__getitem__)}
