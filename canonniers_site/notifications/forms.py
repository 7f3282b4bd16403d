from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from canonniers_site.core.forms import TimeInput
from canonniers_site.notifications import web_push
from canonniers_site.notifications.models import Kind, Reach

QUIET_HOURS = ("quiet_from", "quiet_until")
AUTH_BYTES = 16


class PreferencesForm(forms.Form):
    quiet_from = forms.TimeField(label=_("Quiet from"), widget=TimeInput, required=False)
    quiet_until = forms.TimeField(
        label=_("Quiet until"),
        widget=TimeInput,
        required=False,
        help_text=_(
            "Pushes wait until then, unless your table is about to open. "
            "For no quiet hours, give the same time twice."
        ),
    )

    def __init__(self, data: Any, user: User) -> None:
        hours = {name: getattr(user, name) for name in QUIET_HOURS}
        super().__init__(data, initial=hours | dict(user.preferences.values_list("kind", "reach")))
        self.user = user
        for kind, label in Kind.choices:
            if user.is_staff or kind != Kind.REPORTS:
                self.fields[kind] = forms.ChoiceField(
                    label=label, choices=Reach.choices, initial=Reach.usual_for(kind)
                )

    def save(self) -> None:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        hours = {name: given.pop(name) for name in QUIET_HOURS if name in given}
        User.objects.filter(pk=self.user.pk).update(**hours)
        for kind, reach in given.items():
            self.user.preferences.update_or_create(kind=kind, defaults={"reach": reach})


class SubscriptionForm(forms.Form):
    """What a browser's `PushSubscription` holds. No person reads its refusals."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean_endpoint(self) -> str:
        if not web_push.is_a_push_service(self.cleaned_data["endpoint"]):
            raise forms.ValidationError("This is not the address of a known push service.")
        return str(self.cleaned_data["endpoint"])

    def clean(self) -> None:
        try:
            point, auth = (urlsafe_base64_decode(self.data.get(k, "")) for k in ("p256dh", "auth"))
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
            is_whole = len(point) == 65 and len(auth) == AUTH_BYTES
        except ValueError:
            is_whole = False
        if not is_whole:
            raise forms.ValidationError("These are not a subscription's keys.")
