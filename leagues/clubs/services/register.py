"""Putting members in a federation's register, which happens as they go on its rosters."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from leagues.models import (
    Club,
    Competition,
    Entry,
    Federation,
    Member,
    Person,
    Registration,
    RosterPlace,
    Suspension,
    Transfer,
)
from leagues.rules.names import name_key


def enrol(member: Member, federation: int) -> Registration:
    """An account is one person in every club. A name alone proves nothing."""
    registered = Registration.objects.filter(federation=federation)
    if known := registered.filter(member=member).first():
        return known
    same = registered.filter(member__user=member.user_id).first() if member.user_id else None
    person = same.person if same else Person.objects.create(federation_id=federation)
    return registered.get_or_create(
        member=member, federation_id=federation, defaults={"person": person}
    )[0]


def note_place(member: Member, team: Entry, federation: int) -> None:
    """Its matches serve their suspensions from now on, even once they have left it."""
    theirs = Suspension.objects.filter(registration__person=enrol(member, federation).person_id)
    team.suspensions.add(*theirs.exclude(matches=None))


def enrol_rosters(competitions: Collection[Competition], federation: Federation) -> None:
    played = Q(roster_places__competition__in=competitions) | Q(typed_for__in=competitions)
    members = Member.objects.filter(played, club__kind__in=[Club.Kind.REGISTERED, Club.Kind.TYPED])
    for member in members.distinct():
        enrol(member, federation.pk)


def same_person(member: Member, federation: int | None) -> QuerySet[Member]:
    """All of their records, in every club."""
    theirs = Registration.objects.filter(member=member.pk, federation=federation or 0)
    return Member.objects.filter(registrations__person__in=theirs.values("person"))


def at_other_clubs(federation: int | None) -> QuerySet[Registration]:
    """Those who have been transferred and have not come back, or who are yet to arrive."""
    made = Transfer.objects.filter(is_made=True)
    came_back = made.filter(destination=OuterRef("origin"), pk__gt=OuterRef("pk"))
    gone = Q(pk__in=made.exclude(Exists(came_back)).values("origin"))
    awaited = Q(pk__in=Transfer.objects.filter(is_made=False).values("destination"))
    return Registration.objects.filter(gone | awaited, federation=federation or 0)


def on_two_rosters(competition: Competition) -> list[list[RosterPlace]]:
    """The places, in different clubs, of one person or of one name that nobody has told apart."""
    if competition.is_for_people:
        return []
    people = Registration.objects.filter(federation=competition.federation_id or 0)
    known = people.filter(member__roster_places__competition=competition).select_related("person")
    person_of = {each.member_id: each.person for each in known}
    alike = defaultdict[object, list[RosterPlace]](list)
    places = competition.roster_places.exclude(entry__kind=Club.Kind.ROBOT)
    for place in places.select_related("member", "entry"):
        person = person_of.get(place.member_id)
        if person:
            alike[person].append(place)
        if place.member.name and not (person and person.is_told_apart):
            alike[name_key(place.member.name)].append(place)
    doubles = (each for each in alike.values() if len({p.entry.club_id for p in each}) > 1)
    return list({tuple(each): each for each in doubles}.values())
