"""Entries that are one player or a pair. Each is named after its people."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from leagues.clubs.services import rosters
from leagues.common.barred_names import refuse_barred_name
from leagues.common.locks import changed, changing
from leagues.models import Competition, Entry, Member
from leagues.rules.names import name_key
from leagues.stages import leaving
from leagues.stages.formats import Format

LONGEST_NAME = 48
"""Two of them fit in a pair's."""


def _looks(people: Sequence[Member]) -> dict[str, str]:
    name = " & ".join(each.name[:LONGEST_NAME] or f"N° {each.pk}" for each in people)
    kind = Entry.Kind.REGISTERED if any(each.user_id for each in people) else Entry.Kind.TYPED
    return {"name": name, "name_key": name_key(name), "kind": kind}


def new_entry(competition: Competition, people: Sequence[Member], **fields: Any) -> Entry:
    """Saved, but not admitted. The caller holds the lock."""
    if not competition.is_for_people:
        raise ValidationError(_("This competition is for clubs."))
    fields = {"status": Entry.Status.REQUESTED} | fields
    entry = competition.entries.create(name="…", **fields)
    for person in people:
        add(entry, person)
    refuse_a_namesake(entry)
    return entry


def add(entry: Entry, person: Member) -> None:
    refuse_barred_name(entry.competition, person.name)
    if person.pk is None:
        person.save()
    if rosters.place_of(person, entry.competition):
        raise ValidationError(_("%(name)s is already entered.") % {"name": person})
    rosters.add_place(entry, person)
    take_their_names(entry)


def refuse_a_namesake(entry: Entry) -> None:
    """People find their tables by name, so no two may share one, in a pair or not."""
    places = entry.competition.roster_places.exclude(member__name="")
    places = places.filter(Q(entry=entry) | ~Q(entry__status=Entry.Status.PARTNER))
    rows = list(places.values_list("entry", "member__name"))
    bearers = Counter(name_key(name) for _entry, name in rows)
    if shared := [name for pk, name in rows if pk == entry.pk and bearers[name_key(name)] > 1]:
        raise ValidationError(
            _(
                "Someone called %(name)s is already entered. If that is you, the organiser has "
                "your code. If not, add an initial to the name."
            )
            % {"name": shared[0]}
        )


def take_their_names(entry: Entry) -> None:
    looks = _looks([place.member for place in entry.roster.select_related("member")])
    vars(entry).update(looks)
    entry.save(update_fields=list(looks))


def entries_of(member: Member) -> list[Entry]:
    theirs = Entry.objects.filter(club=None, roster__member=member)
    return list(theirs.select_related("competition").order_by("competition"))


def follow(member: Member) -> None:
    """After a change to their name or their account."""
    for entry in entries_of(member):
        competition = entry.competition
        changed(competition)
        elsewhere = competition.roster_places.filter(user=member.user_id or 0)
        if not elsewhere.exists():
            entry.roster.filter(member=member).update(user=member.user_id)
        take_their_names(entry)


def successor(old: Entry, competition: Competition) -> Entry | None:
    """The same people in another competition, if they are all still there."""
    people = [place.member for place in old.roster.select_related("member")]
    is_gone = any(each.left_at or rosters.place_of(each, competition) for each in people)
    typed = [each for each in people if not each.has_a_full_account]
    would_be_published = typed and competition.listed and not old.competition.listed
    came_to_an_open = Format(competition).is_a_one_day_open and any(
        each.club_id is None for each in typed
    )
    if is_gone or would_be_published or came_to_an_open:
        return None
    if competition.entrants != old.competition.entrants:
        return None
    seed = old.final_rank if Format(competition).first.takes_challenges else None
    return new_entry(competition, people, member_of=old.member_of, seed=seed)


def drop_out(entry: Entry) -> None:
    """For someone who can no longer take part. A robot would otherwise play on for them."""
    with changing(competition := entry.competition):
        if not (competition.is_drawn and competition.entries.admitted().contains(entry)):
            entry.delete()
        elif competition.status == Competition.Status.RUNNING and entry.left_at is None:
            leaving.take_out(entry, None, Entry.Fate.KEEP)
