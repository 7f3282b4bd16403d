"""The names of members with no account, which someone else typed.

Such a name is shown in the competitions that it was typed for, and to its own club. It reaches
another competition by itself only if that shows it to nobody new.
"""

from django.db.models import Q, QuerySet

from leagues.clubs.services.teams import unions_in
from leagues.models import Competition, Entry, Member, Transfer
from leagues.models.clubs import HAS_A_FULL_ACCOUNT


def members_for_roster(entry: Entry) -> QuerySet[Member]:
    """Those who go on a roster without anyone choosing them."""
    members = Member.objects.current().filter(club=entry.club_id or 0)
    if entry.is_robot:
        return members
    allowed = HAS_A_FULL_ACCOUNT | Q(typed_for=entry.competition)
    if not entry.competition.is_friendly:  # which is public, although nobody chose so
        allowed |= Q(awaits_a_roster=True)
    allowed |= Q(roster_places__competition__listed=True)
    if federation := entry.competition.federation_id:  # under another club, before a union
        same = Q(
            registrations__person__registrations__member__roster_places__competition__listed=True
        )
        allowed |= same & Q(registrations__federation=federation)
    return members.filter(pk__in=members.filter(allowed))


def carry_over(old: Entry, successor: Competition) -> None:
    if old.competition.listed or not successor.listed:
        theirs = Q(roster_places__entry=old)
        if union := unions_in(successor.federation_id).get(old.club_id or 0):
            theirs = Q(club=union)
        successor.typed_names.add(*old.competition.typed_names.current().filter(theirs))
        arrived = Transfer.objects.filter(destination__federation=successor.federation_id or 0)
        successor.typed_names.add(
            *Member.objects.filter(club=old.club_id or 0, registrations__arrivals__in=arrived)
        )


def only_in(competition: Competition) -> list[int]:
    """The members who go with this competition. A captain's own list stays with the club."""
    elsewhere = Competition.objects.exclude(pk=competition.pk)
    names = competition.typed_names.filter(typed_by_captain=False).exclude(HAS_A_FULL_ACCOUNT)
    return list(names.exclude(typed_for__in=elsewhere).values_list("pk", flat=True))
