from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from canonniers_site.core.forms import DateInput, TimeInput
from leagues.clubs.services.rooms import rooms_offered
from leagues.models import Competition, Entry, TeamDates
from leagues.models.options import PLAUSIBLE_DATE
from leagues.planning.services import plans, team_dates


class DaysField(forms.CharField):
    """What the calendar's script writes: ISO dates, with spaces between."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False, max_length=20_000)

    def prepare_value(self, value: Any) -> Any:
        return value if isinstance(value, str | None) else " ".join(map(str, sorted(value)))

    def clean(self, value: Any) -> set[date]:
        one = forms.DateField(input_formats=["%Y-%m-%d"], validators=PLAUSIBLE_DATE)
        return set(map(one.clean, super().clean(value).split()))


class TeamDatesForm(forms.ModelForm):
    hosts, cannot = DaysField(), DaysField()

    class Meta:
        model = TeamDates
        fields = ["weekday", "time", "room"]
        widgets = {"time": TimeInput}

    def __init__(self, data: Any, entry: Entry, by: User) -> None:
        hosts, cannot = team_dates.marks_of(entry)
        own = TeamDates.objects.filter(entry=entry).first() or TeamDates(entry=entry)
        super().__init__(data, instance=own, initial={"hosts": hosts, "cannot": cannot})
        fields: Any = self.fields
        fields["weekday"].choices = [("", _("As the club")), *list(fields["weekday"].choices)[1:]]
        fields["room"].queryset = rooms_offered(entry.club, by, own.room_id)
        fields["room"].empty_label = _("As the club")

    def marks(self) -> tuple[Any, Any]:
        sent = getattr(self, "cleaned_data", {})
        return sent.get("hosts", self.initial["hosts"]), sent.get("cannot", self.initial["cannot"])


class PlanForm(forms.Form):
    together = forms.TypedMultipleChoiceField(
        label=_("Plan it together with"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    last_date = forms.DateField(
        label=_("Last day of the season"),
        help_text=_("Left empty, it is four weeks after the last round."),
        widget=DateInput,
        validators=PLAUSIBLE_DATE,
        required=False,
    )
    days_between_meetings = forms.IntegerField(
        label=_("Fewest days between two matches of the same teams"),
        help_text=_("Left empty, it is four weeks, or less in a short season."),
        min_value=0,
        max_value=366,
        required=False,
    )
    keeps_weeks = forms.BooleanField(label=_("Keep each round within its week"), required=False)

    def __init__(self, data: Any, competition: Competition, by: User) -> None:
        self.competition, self.others = competition, plans.companions(competition, by)
        alike = [each.pk for each in self.others if each.is_drawn == competition.is_drawn]
        kept = {name: getattr(competition, name) for name in ("last_date", "days_between_meetings")}
        super().__init__(data, initial=kept | {"together": alike})
        self.fields["together"].choices = [(each.pk, each) for each in self.others]  # type: ignore[attr-defined]
        if not self.others:
            del self.fields["together"]

    def clean_last_date(self) -> date | None:
        last: date | None = self.cleaned_data["last_date"]
        if last and last < self.competition.first_date:
            raise forms.ValidationError(_("The last day is before the first."))
        return last

    def competitions(self) -> list[Competition]:
        ticked = self.cleaned_data.pop("together", ())
        return [self.competition, *(each for each in self.others if each.pk in ticked)]
