from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.forms.fields import NameField
from leagues.models import Club


class ClubForm(forms.ModelForm):
    class Meta:
        model = Club
        fields = ["name", "town", "main_colour", "second_colour"]
        field_classes = {"name": NameField, "town": NameField}
        widgets = {"main_colour": forms.ColorInput, "second_colour": forms.ColorInput}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["town"].required = self.instance.kind == Club.Kind.REGISTERED


class MemberForm(forms.Form):
    name = NameField(label=_("Name"), max_length=60)


class JoinForm(forms.Form):
    claim: forms.ModelChoiceField = forms.ModelChoiceField(
        None,
        label=_("Are you on the club's list already?"),
        help_text=_("Choose your name to keep the matches and goals recorded under it."),
        required=False,
        empty_label=_("No, I am new"),
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        unclaimed = club.members.current().filter(user=None)
        self.fields["claim"].queryset = unclaimed  # type: ignore[attr-defined]
        if not unclaimed:
            del self.fields["claim"]
