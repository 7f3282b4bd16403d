"""The organiser's changes to the calendar."""

from django import forms
from django.utils.translation import gettext as _

from leagues.common.fields import MomentField
from leagues.models import Venue


class MoveForm(forms.Form):
    starts_at = MomentField(label=_("New kick-off"), help_text=_("In your own time zone."))
    venue = forms.ChoiceField(label=_("Where"), choices=Venue.choices, required=False)


class RoundForm(forms.Form):
    starts_at = MomentField(label=_("New kick-off"), help_text=_("In your own time zone."))
    deadline = MomentField(label=_("To be played by"), required=False)
