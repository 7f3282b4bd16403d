from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from canonniers_site.core.forms import DateInput
from leagues.common.fields import LineField, NameField
from leagues.models import Club, Federation, Person, Suspension
from leagues.models.clubs import LONGEST_NAME
from leagues.models.options import PLAUSIBLE_DATE
from leagues.register.services import club_mergers, people
from leagues.spreadsheets.columns import LONGEST_LICENCE


class ClubField(forms.ModelChoiceField):
    def __init__(self, clubs: QuerySet[Club], label: Any) -> None:
        super().__init__(clubs, label=label)

    def label_from_instance(self, club: Any) -> str:
        """Two records of one club may well read the same."""
        if club.kind == Club.Kind.REGISTERED:
            return f"{club.with_town}, {_('with a captain')}"
        return str(club.with_town if club.federation_id else f"{club.with_town}, {club.slug}")


def _first_day(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label, initial=timezone.localdate, widget=DateInput, validators=PLAUSIBLE_DATE
    )


class LicenceForm(forms.Form):
    licence = LineField(label=_("Licence number"), max_length=LONGEST_LICENCE, required=False)


class TransferForm(forms.Form):
    day = _first_day(_("First day for the new club"))

    def __init__(self, data: Any, person: Person) -> None:
        super().__init__(data)
        origin = forms.ModelChoiceField(
            people.clubs_now(person), label=_("Leaves"), empty_label=None
        )
        origin.label_from_instance = lambda each: str(each.member.club)  # type: ignore[assignment,method-assign]
        clubs = club_mergers.clubs_of(person.federation).filter(archived_at=None)
        self.fields = {"origin": origin, "club": ClubField(clubs, _("Joins"))} | self.fields


class SuspensionForm(forms.ModelForm):
    first_day = _first_day(_("From"))
    field_order = ["first_day"]
    prefix = "suspension"  # in the browser, a field called "matches" would hide the form's method

    class Meta:
        model = Suspension
        fields = ["matches", "last_day", "reason"]
        field_classes = {"reason": LineField}
        widgets = {"last_day": DateInput}

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if not self.errors and bool(last) == bool(self.cleaned_data["matches"]):
            self.add_error("matches", _("Give either a number of matches or a last day."))
        elif first and last and last < first:
            self.add_error("last_day", _("The last day is before the first."))


class OtherPersonForm(forms.Form):
    def __init__(self, data: Any, person: Person, chosen: int | None) -> None:
        super().__init__(data, initial={"other": chosen})
        others: Iterable[Any] = (e for e in people.everyone(person.federation) if e.pk != person.pk)
        self.fields["other"] = forms.TypedChoiceField(
            label=_("Their other record"),
            choices=[("", "–"), *((each.pk, each) for each in others)],
            coerce=int,
        )


class TwoRecordsForm(forms.Form):
    def __init__(self, data: Any, federation: Federation) -> None:
        super().__init__(data)
        clubs = club_mergers.clubs_of(federation)
        self.fields["kept"] = ClubField(clubs, _("The record to keep"))
        self.fields["other"] = ClubField(clubs, _("The record to merge into it"))


class UnionForm(forms.Form):
    name = NameField(label=_("Name of the new club"), max_length=LONGEST_NAME)
    town = NameField(label=_("Town"), max_length=60, required=False)

    def __init__(self, data: Any, federation: Federation) -> None:
        super().__init__(data)
        clubs = club_mergers.clubs_of(federation)
        both = {"one": ClubField(clubs, _("One club")), "other": ClubField(clubs, _("The other"))}
        self.fields = {**both, **self.fields}
