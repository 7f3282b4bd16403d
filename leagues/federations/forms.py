from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from canonniers_site.core.forms import DateInput, EditForm
from leagues.common.fields import NameField
from leagues.common.permissions import organises, owns
from leagues.models import Announcement, ClosedPeriod, Federation

LONGEST_PERIOD = timedelta(days=366)


class FederationForm(EditForm, forms.ModelForm):
    class Meta:
        model = Federation
        fields = ["name", "about", "rules", "first_month"]
        field_classes = {"name": NameField}
        widgets = {"about": forms.Textarea({"rows": 5})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            del self.fields["rules"], self.fields["first_month"]
        self.remember_what_is_shown()


class CompetitionChoiceForm(forms.Form):
    def __init__(self, data: Any, by: User, chosen: int | None) -> None:
        super().__init__(data, initial={"competition": chosen})
        offered = Q(next_season=None) | Q(pk=chosen or 0)
        alone = owns.among(by, organises.all(by)).filter(offered, federation=None)
        self.fields["competition"] = forms.ModelChoiceField(alone, label=_("Competition"))


class NewsForm(forms.ModelForm):
    audience = forms.ChoiceField(
        label=_("For whom"),
        choices={
            "page": _("Everyone, on the front page"),
            "both": _("The same, and sent to captains and to players entered on their own"),
            "captains": _("Only sent to captains and to players entered on their own"),
        },
        initial="page",
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Announcement
        fields = ["title", "text"]
        field_classes = {"title": NameField}


class ClosedPeriodForm(forms.ModelForm):
    class Meta:
        model = ClosedPeriod
        fields = ["name", "first_day", "last_day"]
        field_classes = {"name": NameField}
        widgets = {"first_day": DateInput, "last_day": DateInput}

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", _("The last day is before the first."))
        elif first and last and last - first > LONGEST_PERIOD:
            self.add_error("last_day", _("A closed period lasts a year at most."))
