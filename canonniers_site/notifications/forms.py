from typing import Any

from django import forms

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Delivery, Kind


class PreferencesForm(forms.Form):
    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial=dict(user.preferences.values_list("kind", "delivery")))
        self.user = user
        for kind, label in Kind.choices:
            if user.is_staff or kind != Kind.REPORTS:
                self.fields[kind] = forms.ChoiceField(label=label, choices=Delivery.choices)

    def save(self) -> None:
        for kind, delivery in self.cleaned_data.items():
            self.user.preferences.update_or_create(kind=kind, defaults={"delivery": delivery})
