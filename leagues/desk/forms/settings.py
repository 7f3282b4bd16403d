"""A competition's settings, a page for each group."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from canonniers_site.core.forms import DateInput, EditForm, TimeInput
from canonniers_site.core.time_zones import known_zones, zone_choices
from games.forms import HouseRulesField
from leagues.common.fields import DatesField, LineField, NameField, PublishReasonField, UsernameForm
from leagues.common.permissions import may_bring
from leagues.competitions.services import competitions
from leagues.models import Adjustment, Club, Competition
from leagues.models.options import PLAUSIBLE_DATE, CalendarOptions
from leagues.stages import formats
from leagues.stages.formats import Format
from leagues.stages.kind import StageKind
from leagues.stages.registry import FORMATS

FIXED_BY_THE_DRAW = {
    "format",
    "entrants",
    "checks_in",
    *(field.name for field in CalendarOptions._meta.fields if field.name != "match_minutes"),
}
FIXED_BY_PLAY = {"team_size", "tables", "decided_by"}
FOR_CLUBS = {"team_size", "tables", "decided_by", "roster_size", "roster_lock", "roster_approval"}
FOR_PEOPLE = {"club", "checks_in"}


class ZoneField(forms.ChoiceField):
    def valid_value(self, value: Any) -> bool:
        return value in known_zones()


class CompetitionForm(EditForm, forms.ModelForm):
    """Subclasses choose the fields. Those that shaped the draw are locked once it is made."""

    title: Any
    changes_the_ranking = False
    formats: Sequence[str] = [
        key for key, (_name, kinds) in FORMATS.items() if kinds[0].has_calendar
    ]

    class Meta:
        model = Competition
        fields: list[str] = []
        field_classes = {"name": NameField, "place": LineField}
        widgets = {
            "first_date": DateInput,
            "entry_deadline": DateInput,
            "roster_lock": DateInput,
            "kick_off": TimeInput,
            "description": forms.Textarea({"rows": 5}),
        }

    def __init__(self, *args: Any, by: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.by, self.stage_fields = by, self.settings_of_the_stages()
        self.initial = self.instance.stage_options | self.initial
        self.fields |= self.stage_fields
        self.order_fields(self.field_order)
        for name in self._idle_fields() & set(self.fields):
            del self.fields[name]
        if field := self.fields.get("format"):
            self.fields["format"] = forms.ChoiceField(
                label=field.label, initial=field.initial, choices=formats.choices(self.formats)
            )
        if "entrants" in self.fields:
            self.fields["entrants"].required = False
        if club := self.fields.get("club"):
            theirs = may_bring.condition(by) | Q(pk=self.instance.club_id or 0)
            club.queryset = Club.objects.filter(theirs)  # type: ignore[attr-defined]
            club.empty_label = _("No club in particular")  # type: ignore[attr-defined]
        if "time_zone" in self.fields:
            zones = dict(zone_choices())
            zones.setdefault(self.initial["time_zone"], self.initial["time_zone"])
            self.fields["time_zone"] = ZoneField(label=_("Time zone"), choices=list(zones.items()))
        if weekday := self.fields.get("weekday"):
            days = list(weekday.choices)[1:]  # type: ignore[attr-defined]
            weekday.choices = [("", _("The same weekday as the first date")), *days]  # type: ignore[attr-defined]
        if self.instance.is_drawn:
            self._lock(self.fixed_by_the_draw(), _("Fixed by the draw."))
            if self.instance.has_begun():
                self._lock(FIXED_BY_PLAY, _("Fixed now that play has begun."))

        self.remember_what_is_shown()

    @classmethod
    def title_in(cls, competition: Competition) -> Any:
        return cls.title

    def _idle_fields(self) -> set[str]:
        competition = self.instance
        if competition.pk is None:
            return set()
        idle = FOR_CLUBS if competition.is_for_people else FOR_PEOPLE
        return idle if Format(competition).first.has_calendar else idle | {"format", "checks_in"}

    def settings_of_the_stages(self) -> dict[str, forms.Field]:
        return {}

    def clean_entrants(self) -> str:
        return str(self.cleaned_data["entrants"] or self.instance.entrants)

    def clean(self) -> None:
        super().clean()
        given = {name: self.cleaned_data.get(name) for name in self.stage_fields}
        self.instance.stage_options = self.instance.stage_options | given

    def save_as(self, by: User) -> None:
        """Only what was edited."""
        edited = self.edited() & set(self.fields)
        options = {name: self.cleaned_data[name] for name in edited & set(self.stage_fields)}
        competitions.update(self.instance, by, edited & set(self.Meta.fields), **options)

    def fixed_by_the_draw(self) -> set[str]:
        # An imported season has no draw to say how long it is, so its organiser does.
        told = {"legs"} if self.instance.stages.filter(imported=True) else set()
        return (FIXED_BY_THE_DRAW | Format(self.instance).fixed_settings) - told

    def _lock(self, names: set[str], why: Any) -> None:
        for name in names & set(self.fields):
            self.fields[name].disabled, self.fields[name].help_text = True, why


class GeneralForm(CompetitionForm):
    title = _("Name and format")

    class Meta(CompetitionForm.Meta):
        fields = ["name", "description", "place", "listed", "format"]


class FormatForm(CompetitionForm):
    title = _("Rounds and qualification")
    changes_the_ranking = True  # how often teams meet says when an imported league is over

    @classmethod
    def title_in(cls, competition: Competition) -> Any:
        format_ = Format(competition)
        return cls.title if format_.first.has_calendar else format_.name

    def settings_of_the_stages(self) -> dict[str, forms.Field]:
        return Format(self.instance).setting_fields()


class EntriesForm(CompetitionForm):
    title = _("Entries and rosters")

    class Meta(CompetitionForm.Meta):
        fields = [
            "entrants",
            "club",
            "checks_in",
            "entry_policy",
            "entry_deadline",
            "entry_limit",
            "roster_size",
            "roster_lock",
            "roster_approval",
        ]


class CalendarForm(CompetitionForm):
    title = _("Calendar")

    skipped_dates = DatesField(
        label=_("Dates to skip"), required=False, help_text=_("One a line, such as 25/12/2027.")
    )

    class Meta(CompetitionForm.Meta):
        fields = [
            "first_date",
            "weekday",
            "kick_off",
            "time_zone",
            "days_between",
            "skipped_dates",
            "days_to_play",
            "match_minutes",
        ]


class RestOfSeasonForm(CalendarForm):
    field_order = ["legs"]

    class Meta(CalendarForm.Meta):
        fields = ["first_date", "kick_off", "days_between", "skipped_dates"]
        labels = {"first_date": _("Date of the next round")}

    def settings_of_the_stages(self) -> dict[str, forms.Field]:
        return {"legs": StageKind.legs.form_field()}

    def fixed_by_the_draw(self) -> set[str]:
        return set()


class MatchesForm(CompetitionForm):
    title = _("Matches")

    house_rules = HouseRulesField()

    class Meta(CompetitionForm.Meta):
        fields = [
            "venue",
            "team_size",
            "tables",
            "decided_by",
            "turn_seconds",
            "grace_minutes",
            "absence",
            "protest_days",
            "house_rules",
        ]


class PointsForm(CompetitionForm):
    title = _("Points and forfeits")
    changes_the_ranking = True

    class Meta(CompetitionForm.Meta):
        fields = ["win_points", "draw_points", "loss_points", "forfeit_points", "forfeit_goals"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not Format(self.instance).has_table:
            self.fields = {"forfeit_goals": self.fields["forfeit_goals"]}


class AdjustmentForm(forms.ModelForm):
    is_reason_public = PublishReasonField()

    class Meta:
        model = Adjustment
        fields = ["entry", "points", "reason", "is_reason_public"]
        field_classes = {"reason": LineField}

    def __init__(self, data: Any, competition: Competition) -> None:
        super().__init__(data)
        teams = competition.entries.admitted()
        self.fields["entry"].queryset = teams  # type: ignore[attr-defined]


class HandOverForm(UsernameForm):
    stays = forms.BooleanField(label=_("I stay on as a co-organiser"), required=False)


class DrawForm(forms.Form):
    seed = forms.IntegerField(widget=forms.HiddenInput)
    previewed = forms.CharField(max_length=64, required=False, widget=forms.HiddenInput)


class NextSeasonForm(forms.Form):
    first_date = forms.DateField(label=_("First date"), widget=DateInput, validators=PLAUSIBLE_DATE)
    listed = forms.NullBooleanField(
        label=_("Who can find it"), help_text=Competition._meta.get_field("listed").help_text
    )

    def __init__(self, data: Any, pyramid: list[Competition], first_date: date) -> None:
        listed, *others = {division.listed for division in pyramid}
        super().__init__(
            data, initial={"first_date": first_date, "listed": None if others else listed}
        )
        as_before = [("unknown", _("Each division as it is now"))] if others else []
        choices = [*as_before, ("true", _("Listed")), ("false", _("Unlisted"))]
        self.fields["listed"].widget.choices = choices
