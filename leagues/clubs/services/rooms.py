"""Where a club plays at home. Several clubs can play in one room."""

from django.db import transaction
from django.db.models import Q, QuerySet

from canonniers_site.accounts.models import User
from leagues.clubs.services.teams import update_entries
from leagues.common.permissions import may_find, may_run_club
from leagues.models import Club, Competition, Room

HOME_FIELDS = ("home_weekday", "home_time", "room", "contact", "about")


def rooms_offered(club: Club | None, by: User, chosen: int | None = None) -> QuerySet[Room]:
    """Those of its town, and of the clubs in its competitions and federations."""
    if club is None:
        return Room.objects.filter(pk=chosen or 0)
    entered = Competition.objects.filter(entries__club=club)
    near = may_find.all(by).filter(
        Q(pk__in=entered) | Q(federation__in=entered.values("federation"))
    )
    in_town = Club.objects.in_directory().filter(town_key=club.town_key).exclude(town_key="")
    neighbours = Club.objects.filter(
        Q(pk=club.pk) | Q(pk__in=in_town) | Q(entries__competition__in=near)
    )
    return Room.objects.filter(
        Q(pk__in=neighbours.values("room")) | Q(described_by__in=neighbours) | Q(pk=chosen or 0)
    )


def may_describe(room: Room, club: Club) -> bool:
    return room.described_by_id in {club.pk, None}


@transaction.atomic
def set_home(club: Club, by: User, described: Room | None = None) -> None:
    """`described` is a new room, or one of the club's own with changes."""
    may_run_club.require(by, club)
    if described:
        described.described_by = club
        described.save()
        club.room = club.room or described
    club.save(update_fields=HOME_FIELDS)
    for each in Club.objects.filter(
        Q(pk=club.pk) | Q(room=described) if described else Q(pk=club.pk)
    ):
        update_entries(each)
