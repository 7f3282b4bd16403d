from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.forms.fields import MomentField


class MoveForm(forms.Form):
    starts_at = MomentField(label=_("New kick-off"), help_text=_("In your own time zone."))
