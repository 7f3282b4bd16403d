from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User, user_named
from canonniers_site.core.forms import DateTimeInput
from leagues.models import Member
from leagues.rules.names import name_key, tidy
from leagues.spreadsheets.dates import read_moment

MOST_LINES = 256


class LineField(forms.CharField):
    """One line of text, without stray spaces or invisible characters."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class NameField(LineField):
    def validate(self, value: str) -> None:
        super().validate(value)
        if value and not name_key(value):
            raise forms.ValidationError(_("A name needs at least one letter or digit."))


class UsernameForm(forms.Form):
    username = LineField(label=_("Their username"), max_length=150)

    def clean_username(self) -> User:
        user = user_named(self.cleaned_data["username"])
        if user is None:
            raise forms.ValidationError(_("Nobody has this username. They must sign up first."))
        return user


class PublishReasonField(forms.BooleanField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Publish the reason"),
            help_text=_(
                "The ruling is public. Unless you publish its reason, "
                "only the organisers and those concerned read it."
            ),
            required=False,
        )


class MomentField(forms.DateTimeField):
    widget = DateTimeInput

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and not datetime(1900, 1, 1, tzinfo=UTC) < value < datetime(
            2100, 1, 1, tzinfo=UTC
        ):
            raise forms.ValidationError(_("Choose a date between 1900 and 2100."))


class LinesField(forms.CharField):
    """A text area that gives a list of its lines, blank ones left out."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs |= {"widget": forms.Textarea({"rows": 5}), "max_length": 40_000}
        super().__init__(**kwargs)

    def clean(self, value: Any) -> Any:
        lines = [line for line in super().clean(value).splitlines() if tidy(line)]
        if len(lines) > MOST_LINES:
            raise forms.ValidationError(_("Write at most %(limit)s lines.") % {"limit": MOST_LINES})
        return lines


class DatesField(LinesField):
    """Dates, one a line, kept as a list in ISO form."""

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return "\n".join(f"{date.fromisoformat(day):%d/%m/%Y}" for day in value)
        return value

    def clean(self, value: Any) -> list[str]:
        if isinstance(value, list):  # a disabled field is given what is stored
            return value
        return sorted({read_moment(line)[0].isoformat() for line in super().clean(value)})


class MembersForm(forms.Form):
    """Check boxes for members. One that is left as it was shown follows what others did since."""

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def offer(self, labels: Mapping[Member, str], ticked: Iterable[int]) -> None:
        self.members, self.ticked = list(labels), set(map(str, ticked))
        self.initial["shown"] = ",".join(["ticked", *sorted(self.ticked)])
        self.fields["members"] = forms.MultipleChoiceField(
            choices=[(member.pk, label) for member, label in labels.items()],
            initial=list(self.ticked),
            label=_("Players"),
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def chosen(self) -> list[Member]:
        sent, shown = set(self.cleaned_data["members"]), self.cleaned_data["shown"]
        before = set(shown.split(",")) if shown else self.ticked
        chosen = (self.ticked | (sent - before)) - (before - sent)
        return [member for member in self.members if str(member.pk) in chosen]
