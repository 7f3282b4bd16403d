import re
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from canonniers_site.core.forms import EditForm
from leagues.clubs.services import rosters
from leagues.clubs.services.owners import Owner
from leagues.common.fields import LinesField, MembersForm, NameField
from leagues.common.permissions import may_run_club
from leagues.models import Club, Competition, Entry, Member, RosterPlace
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
        at_hand = Q(keeper=by) | Q(pk__in=Owner.of(competition).typed_clubs())
        kept = may_run_club.all(by).filter(at_hand, kind=Club.Kind.TYPED, archived_at=None)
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


class SourceForm(forms.Form):
    def __init__(self, data: Any, competition: Competition) -> None:
        super().__init__(data)
        self.fields["source"] = forms.ModelChoiceField(competition.sisters())


class RobotClubsForm(forms.Form):
    number = forms.IntegerField(label=_("How many?"), min_value=1, max_value=MOST_TEAMS)


class RosterForm(MembersForm):
    def __init__(self, data: Any, entry: Entry, by: User) -> None:
        super().__init__(data)
        labels = {each: str(each) for each in rosters.candidates(entry, by)}
        asked = [each.member for each in entry.roster_requests.select_related("member")]
        labels |= {each: f"{each} ({Entry.Status.REQUESTED.label})" for each in asked}
        placed = entry.roster.values_list("member", flat=True)
        self.offer(labels, [*placed, *(each.pk for each in asked)])


class ShareOutForm(forms.Form):
    """Someone who is in all the teams is offered to each in turn, to start from an even split."""

    def __init__(self, data: Any, teams: list[Entry], by: User) -> None:
        super().__init__(data)
        self.teams = {str(team.pk): team for team in teams}
        self.members = list(
            dict.fromkeys(m for team in teams for m in rosters.candidates(team, by))
        )
        places = RosterPlace.objects.filter(entry__in=teams).values_list("member", "entry")
        played = {
            member: [team for who, team in places if who == member.pk] for member in self.members
        }
        is_shared_out = len({*map(tuple, played.values())} - {()}) > 1
        has_divisions = len({team.competition_id for team in teams}) > 1
        choices = [
            (pk, f"{t}, {t.competition}" if has_divisions else t) for pk, t in self.teams.items()
        ]
        for number, member in enumerate(self.members):
            in_turn = teams[number * len(teams) // len(self.members)].pk
            self.fields[f"member_{member.pk}"] = forms.ChoiceField(
                label=str(member),
                choices=[*choices, ("", _("No team"))],
                initial=next(iter(played[member]), "") if is_shared_out else in_turn,
                required=False,
            )

    def chosen(self) -> dict[Member, Entry | None]:
        sent = (each for each in self.members if f"member_{each.pk}" in self.data)
        return {each: self.teams.get(self.cleaned_data[f"member_{each.pk}"]) for each in sent}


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
