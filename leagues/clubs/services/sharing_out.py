"""Sharing a club's players out among its teams, in one competition or in several divisions."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q

from canonniers_site.accounts.models import User
from leagues.clubs.services import rosters
from leagues.common.permissions import may_change_entry
from leagues.models import Competition, Entry, Member
from leagues.stages.formats import Format


def sister_teams(entry: Entry, by: User) -> list[Entry]:
    """With `entry` itself. A cup's team is no sister of a league's: they are the same players."""
    competition, near = entry.competition, Q(competition=entry.competition_id)
    if Format(competition).has_table:
        near |= Q(competition__in=competition.divisions())
        near |= Q(competition__federation=competition.federation_id or 0)
    teams = may_change_entry.among(by, Entry.objects.active().filter(near, club=entry.club_id or 0))
    teams = teams.exclude(competition__status=Competition.Status.FINISHED)
    found = teams.select_related("competition").order_by("competition__name_key", "number")
    return [e for e in found if e.competition == competition or Format(e.competition).has_table]


@transaction.atomic
def share_out(teams: list[Entry], by: User, chosen: Mapping[Member, Entry | None]) -> None:
    """Those who leave a team go first, since nobody can be on two rosters of a competition."""
    for is_adding in (False, True):
        for team in sorted(teams, key=lambda each: each.competition_id):
            there = list(Member.objects.filter(roster_places__entry=team))
            staying = [member for member in there if chosen.get(member, team) == team]
            coming = [
                m for m, theirs in chosen.items() if is_adding and theirs == team and m not in there
            ]
            if coming or staying != there:
                rosters.set_roster(team, by, staying + coming)
