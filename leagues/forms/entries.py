import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.forms.fields import LinesField, MembersField, NameField
from leagues.models import Competition, Entry
from leagues.models.clubs import LONGEST_NAME
from leagues.models.options import MOST_TEAMS


class TypedClubsForm(forms.Form):
    clubs = LinesField(
        label=_("Clubs"), help_text=_("One a line. A town may follow a comma: AS Cluny, Cluny")
    )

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


class ComputerClubsForm(forms.Form):
    number = forms.IntegerField(label=_("How many?"), min_value=1, max_value=MOST_TEAMS)


class RosterForm(forms.Form):
    def __init__(self, data: Any, entry: Entry) -> None:
        super().__init__(data)
        labels = {member: str(member) for member in entry.club.members.current()}
        self.fields["members"] = MembersField(labels, entry.roster.values_list("member", flat=True))


class SeedsForm(forms.Form):
    def __init__(self, data: Any, competition: Competition) -> None:
        super().__init__(data)
        self.teams = {
            f"seed_{each.pk}": each for each in competition.entries.active().select_related("club")
        }
        for name, team in self.teams.items():
            self.fields[name] = forms.IntegerField(
                label=str(team),
                initial=team.seed,
                min_value=1,
                max_value=MOST_TEAMS,
                required=False,
            )

    def seeds(self) -> dict[Entry, int | None]:
        return {team: self.cleaned_data[name] for name, team in self.teams.items()}
