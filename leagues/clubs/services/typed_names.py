"""The names of members with no account, which someone else typed.

Such a name is shown in the competitions that it was typed for, and to its own club. It reaches
another competition by itself only if that shows it to nobody new.
"""

from django.db.models import Q, QuerySet

from canonniers_site.accounts.models import User
from leagues.models import Club, Competition, Entry, Member


def members_shown_to(user: User | None, club: Club) -> QuerySet[Member]:
    members = club.members.current()
    is_inside = user and (
        user.is_superuser or club.keeper_id == user.pk or members.filter(user=user).exists()
    )
    if is_inside or club.kind == Club.Kind.COMPUTER:
        return members
    entries = club.entries.admitted().filter(competition__in=Competition.objects.shown_to(user))
    shown = Q(roster_places__entry__in=entries)
    if user:
        shown |= Q(typed_for__in=Competition.objects.run_by(user))
    return members.filter(Q(user__isnull=False) | Q(pk__in=members.filter(shown)))


def members_for_roster(entry: Entry) -> QuerySet[Member]:
    """Those who go on a roster without anyone choosing them."""
    members = entry.club.members.current()
    if entry.club.kind == Club.Kind.COMPUTER:
        return members
    allowed = Q(user__isnull=False) | Q(typed_for=entry.competition) | Q(awaits_a_roster=True)
    allowed |= Q(roster_places__competition__listed=True)
    return members.filter(pk__in=members.filter(allowed))


def carry_over(old: Entry, successor: Competition) -> None:
    if old.competition.listed or not successor.listed:
        successor.typed_names.add(
            *old.competition.typed_names.current().filter(roster_places__entry=old)
        )


def only_in(competition: Competition) -> list[int]:
    """The members who go with this competition. A captain's own list stays with the club."""
    elsewhere = Competition.objects.exclude(pk=competition.pk)
    names = competition.typed_names.filter(user=None, typed_by_captain=False)
    return list(names.exclude(typed_for__in=elsewhere).values_list("pk", flat=True))
