from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.forms.fields import LineField, MembersForm, MomentField
from leagues.models import Fixture, Member, Side, Venue


class MoveForm(forms.Form):
    starts_at = MomentField(label=_("New kick-off"), help_text=_("In your own time zone."))
    venue = forms.ChoiceField(label=_("Where"), choices=Venue.choices, required=False)


class RoundForm(forms.Form):
    starts_at = MomentField(label=_("New kick-off"), help_text=_("In your own time zone."))
    deadline = MomentField(label=_("To be played by"), required=False)


class OfferForm(forms.Form):
    first = MomentField(label=_("First choice"), help_text=_("In your own time zone."))
    second = MomentField(label=_("Second choice"), required=False)
    third = MomentField(label=_("Third choice"), required=False)
    venue = forms.ChoiceField(label=_("Where"), choices=Venue.choices)
    text = LineField(label=_("A few words"), max_length=500, required=False)

    @property
    def times(self) -> list[Any]:
        return [time for name in ("first", "second", "third") if (time := self.cleaned_data[name])]


class MessageForm(forms.Form):
    text = LineField(max_length=500)


class ChoiceForm(forms.Form):
    choice = forms.IntegerField(min_value=0, max_value=2**31)


class LineUpForm(MembersForm):
    def __init__(self, data: Any, fixture: Fixture, side: Side) -> None:
        super().__init__(data)
        answers = dict(fixture.attendances.values_list("member", "available"))
        said = {True: _("available"), False: _("not available"), None: _("no answer")}
        roster = Member.objects.filter(roster_places__entry=fixture.team(side))
        if fixture.venue == Venue.ONLINE:
            roster = roster.exclude(user=None)
        picked = fixture.attendances.filter(picked=True).values_list("member", flat=True)
        labels = {each: f"{each} ({said[answers.get(each.pk)]})" for each in roster}
        self.offer(labels, picked)


class GoalForm(forms.Form):
    side = forms.TypedChoiceField(choices=Side.choices, coerce=Side)
    scorer = forms.ModelChoiceField(Member.objects.all(), required=False)
    seen = forms.IntegerField(min_value=0)
    table = forms.IntegerField(min_value=1, max_value=8)


class DisputeForm(forms.Form):
    objection = LineField(label=_("What is wrong with it?"), max_length=200)
