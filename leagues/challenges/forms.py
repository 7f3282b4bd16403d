from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from leagues.fixtures.forms import OfferForm
from leagues.models import Club, Competition, Entry, Venue


class LadderChallengeForm(OfferForm):
    defender = forms.TypedChoiceField(label=_("Whom?"), coerce=int, widget=forms.RadioSelect)
    field_order = ["defender", "venue"]

    def __init__(self, data: Any, rivals: list[Entry], **initial: object) -> None:
        super().__init__(data, initial=initial)
        self.rivals = {each.pk: each for each in rivals}
        self.fields["defender"].choices = list(self.rivals.items())  # type: ignore[attr-defined]
        self.fields["first"].required = False
        self.fields["first"].help_text = _("You can leave the times empty, and agree on one later.")
        del self.fields["text"]


class ClubChallengeForm(OfferForm):
    club: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Your club"), empty_label=None
    )
    hosts = forms.BooleanField(label=_("We are at home"), initial=True, required=False)
    team_size = Competition._meta.get_field("team_size").formfield()
    tables = Competition._meta.get_field("tables").formfield(min_value=1, max_value=8)
    field_order = ["club", "first", "second", "third", "venue", "hosts", "team_size", "tables"]

    def __init__(self, data: Any, clubs: QuerySet[Club]) -> None:
        super().__init__(data, initial={"venue": Venue.ONLINE})
        self.fields["club"].queryset = clubs  # type: ignore[attr-defined]
