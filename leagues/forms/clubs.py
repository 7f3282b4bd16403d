from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from leagues.forms.fields import NameField
from leagues.models import Club
from leagues.rules.names import name_key
from leagues.services import crests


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

    def __init__(self, data: Any, club: Club, username: str) -> None:
        super().__init__(data)
        unclaimed = club.members.current().filter(user=None)
        self.fields["claim"].queryset = unclaimed  # type: ignore[attr-defined]
        namesakes = (each.pk for each in unclaimed if name_key(each.name) == name_key(username))
        self.initial["claim"] = next(namesakes, None)
        if not unclaimed:
            del self.fields["claim"]


class CrestForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=format_lazy(_("PNG, JPEG, WebP or GIF, up to {} MB."), crests.LARGEST_MB),
    )

    def clean_picture(self) -> bytes | None:
        upload = self.cleaned_data["picture"]
        if upload and upload.size > crests.LARGEST_MB * 1024 * 1024:
            raise forms.ValidationError(
                _("The file is larger than the limit of %(limit)s MB.")
                % {"limit": crests.LARGEST_MB}
            )
        return crests.redraw(upload) if upload else None
