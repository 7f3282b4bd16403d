"""The forms with which players and pairs are entered."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User, user_named
from leagues.clubs.services.players import LONGEST_NAME
from leagues.common.fields import LineField, LinesField, NameField
from leagues.competitions.services import check_in, people
from leagues.models import Club, Competition, Entry, Member
from leagues.models.clubs import LONGEST_NAME as LONGEST_CLUB_NAME


def _club_field(label: Any) -> forms.Field:
    return NameField(label=label, max_length=LONGEST_CLUB_NAME, required=False)


class TakePartForm(forms.Form):
    name = NameField(label=_("Your name"), max_length=LONGEST_NAME)
    member_of = _club_field(_("Your club, if you have one"))
    partner_name = NameField(
        label=_("Your partner's name"), max_length=LONGEST_NAME, required=False
    )
    partner = LineField(
        label=_("Your partner's username"),
        help_text=_("They are asked to agree."),
        max_length=150,
        required=False,
    )

    def __init__(self, data: Any, competition: Competition, user: User | None) -> None:
        super().__init__(data)
        has_an_account, unasked = user is not None and not user.code, set()
        if user and has_an_account:
            member = (
                user.memberships.current().filter(club__archived_at=None).exclude(club=None).first()
            )
            self.initial = {"name": member or user, "member_of": member and member.club}
        if competition.club_id:
            unasked |= {"name", "member_of"}
        if not (competition.is_for_pairs and has_an_account):
            unasked.add("partner")
        if not (competition.is_for_pairs and people.takes_a_name_alone(competition)):
            unasked.add("partner_name")
        for name in unasked:
            del self.fields[name]

    def clean_partner(self) -> User | None:
        username = self.cleaned_data["partner"]
        user = user_named(username) if username else None
        if username and not (user and user.is_active):
            raise forms.ValidationError(_("Nobody has this username. They must sign up first."))
        return user

    def answers(self) -> dict[str, Any]:
        given = self.cleaned_data
        partner = given.get("partner") or given.get("partner_name")
        return {name: given.get(name, "") for name in ("name", "member_of")} | {"partner": partner}


class BringingForm(forms.Form):
    here = forms.BooleanField(label=_("They are here: check them in"), required=False)

    def __init__(self, data: Any, competition: Competition) -> None:
        super().__init__(data, initial={"here": check_in.is_open(competition)})
        self.competition = competition
        self.order_fields([name for name in self.fields if name != "here"])
        if not competition.checks_in:
            del self.fields["here"]

    @property
    def is_here(self) -> bool:
        return bool(self.cleaned_data.get("here"))


class TypedPlayersForm(BringingForm):
    players = LinesField(
        label=_("Names, one a line"), help_text=_("A club may follow a comma: Odile, AS Cluny")
    )

    def __init__(self, data: Any, competition: Competition) -> None:
        super().__init__(data, competition)
        if competition.is_for_pairs:
            self.fields["players"].label = _("Pairs, one a line")
            self.fields["players"].help_text = _(
                "A club may follow a comma: Odile & Marc, AS Cluny"
            )

    def clean_players(self) -> list[people.Typed]:
        names, clubs, typed = NameField(max_length=LONGEST_NAME), _club_field(""), []
        for line in self.cleaned_data["players"]:
            who, club, *_rest = [*re.split("[,;\t]", line, maxsplit=1), ""]
            parts = re.split(r"[&+/]| et | and ", who) if self.competition.is_for_pairs else [who]
            try:
                if len(parts) != self.competition.team_size:
                    raise forms.ValidationError(_("A pair is two players."))
                typed.append(people.Typed(list(map(names.clean, parts)), clubs.clean(club)))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{line[:40]} — {error.messages[0]}") from None
        return typed


class ClubPlayersForm(BringingForm):
    members: forms.ModelMultipleChoiceField = forms.ModelMultipleChoiceField(
        None, label=_("Players"), widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, competition: Competition, club: Club) -> None:
        super().__init__(data, competition)
        users = competition.roster_places.exclude(user=None).values("user")
        free = club.members.current().exclude(roster_places__competition=competition)
        free = free.exclude(user__in=users).order_by("name")
        self.fields["members"].queryset = free  # type: ignore[attr-defined]
        if competition.is_for_pairs:
            self.fields["members"].label = _("The two players of a pair")
        elif competition.club == club:
            self.initial["members"] = free

    def sides(self) -> list[list[Member]]:
        chosen = list(self.cleaned_data["members"])
        return [chosen] if self.competition.is_for_pairs else [[each] for each in chosen]


class RenameForm(forms.Form):
    def __init__(self, data: Any, entry: Entry) -> None:
        super().__init__(data, initial={"member_of": entry.member_of})
        members = (place.member for place in entry.roster.filter(member__club=None))
        self.members = {f"name_{each.pk}": each for each in members if not each.has_a_full_account}
        for field, member in self.members.items():
            self.fields[field] = NameField(
                label=_("Name"), initial=member.name, max_length=LONGEST_NAME
            )
        self.fields["member_of"] = _club_field(_("Club"))

    def names(self) -> dict[Member, str]:
        return {member: self.cleaned_data[field] for field, member in self.members.items()}
