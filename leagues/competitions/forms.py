import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from canonniers_site.core.forms import EditForm
from leagues.clubs.services import rosters
from leagues.common.fields import LinesField, MembersForm, NameField
from leagues.models import Club, Competition, Entry
from leagues.models.clubs import LONGEST_NAME
from leagues.models.options import MOST_TEAMS

MOST_OFFERED = 60


class TypedClubsForm(forms.Form):
    own = forms.MultipleChoiceField(
        label=_("Your clubs from other competitions"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    clubs = LinesField(
        label=_("Clubs"), help_text=_("One a line. A town may follow a comma: AS Cluny, Cluny")
    )

    def __init__(self, data: Any, competition: Competition, by: User) -> None:
        super().__init__(data)
        kept = Club.objects.filter(keeper=by, kind=Club.Kind.TYPED, archived_at=None)
        latest = kept.exclude(entries__competition=competition).order_by("-pk")[:MOST_OFFERED]
        self.offered = {
            str(club.pk): club for club in sorted(latest, key=lambda club: club.name_key)
        }
        self.fields["own"].choices = list(self.offered.items())  # type: ignore[attr-defined]
        self.fields["clubs"].required = not self["own"].data
        self.use_required_attribute = False
        if not self.offered:
            del self.fields["own"]

    def ticked(self) -> list[Club]:
        return [self.offered[pk] for pk in self.cleaned_data.get("own", ())]

    def clean_clubs(self) -> list[tuple[str, str]]:
        names, towns = NameField(max_length=LONGEST_NAME), NameField(max_length=60, required=False)
        clubs = []
        for line in self.cleaned_data["clubs"]:
            name, town, *_rest = [*re.split("[,;\t]", line, maxsplit=1), ""]
            try:
                clubs.append((names.clean(name), towns.clean(town)))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{line[:40]} — {error.messages[0]}") from None
        return clubs


class RobotClubsForm(forms.Form):
    number = forms.IntegerField(label=_("How many?"), min_value=1, max_value=MOST_TEAMS)


class RosterForm(MembersForm):
    def __init__(self, data: Any, entry: Entry, by: User) -> None:
        super().__init__(data)
        labels = {each: str(each) for each in rosters.candidates(entry, by)}
        self.offer(labels, entry.roster.values_list("member", flat=True))


class SeedsForm(EditForm, forms.Form):
    def __init__(self, data: Any, competition: Competition) -> None:
        super().__init__(data)
        self.teams = {f"seed_{each.pk}": each for each in competition.entries.active()}
        for name, team in self.teams.items():
            self.fields[name] = forms.IntegerField(
                label=str(team),
                initial=team.seed,
                min_value=1,
                max_value=MOST_TEAMS,
                required=False,
            )
        self.remember_what_is_shown()

    def seeds(self) -> dict[Entry, int | None]:
        return {self.teams[name]: self.cleaned_data[name] for name in self.edited()}
