"""What follows from a moderator's change: a name is copied in places that must lose it too."""

import re
from collections.abc import Iterable
from uuid import uuid4

from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from canonniers_site.notifications.models import Kind, Notice
from canonniers_site.notifications.services import notify
from games.models import Game, Seat
from leagues.clubs.services import players
from leagues.clubs.services.teams import history_of, update_entries
from leagues.common import log, notices
from leagues.common.locks import changed, other_seasons_changed
from leagues.models import Club, Competition, Entry, LogLine, Member, Message
from leagues.models.entries import team_name
from leagues.rules.names import name_key

# A fact is one name, a fixture ("A – B") or a ranking ("1. A, 2. B").
WHOLE_NAME = r"(^| – |\d\. ){}(?=$| – |, \d+\. )"


def user_renamed(user: User, old: str) -> None:
    for member in user.memberships.filter(name=old):
        member.name = user.username
        member.save(update_fields=["name"])
        show_new_name(member)
    user.seats.filter(name=old).update(name=user.username)
    Notice.objects.filter(about=user).delete()
    _tell({user.pk}, "username_changed", user.username, reverse("account"))


def _tell(readers: set[int], code: str, name: object, url: str) -> None:
    notify(readers, Kind.MODERATION, code, occasion=uuid4().hex, url=url, name=name)


def _bar(owner: Club | Competition, old: str, new: str) -> None:
    """So that it is not put straight back. Staff lift the bar by giving the name again."""
    owner.barred_names = sorted({*owner.barred_names, name_key(old)} - {name_key(new), ""})
    owner.save(update_fields=["barred_names"])


def crest_removed(club: Club) -> None:
    _tell(club.managers(), "crest_removed", club, club.get_absolute_url())


def member_renamed(member: Member, old: str) -> None:
    show_new_name(member)
    readers = set(filter(None, [member.user_id]))
    if club := member.club:
        _bar(club, old, member.name)
        _tell(readers | club.managers(), "name_changed", member, club.get_absolute_url())
    for competition in (entry.competition for entry in players.entries_of(member)):
        _bar(competition, old, member.name)
        told = readers | notices.organisers(competition)
        _tell(told, "name_changed", member, competition.get_absolute_url())


def show_new_name(member: Member) -> None:
    Seat.objects.filter(appearance__member=member).update(name=member.name)
    User.objects.filter(pk=member.user_id or 0).exclude(code="").update(first_name=member.name)
    log.show_new_name(member)
    if member.club:
        update_entries(member.club)
    before = players.entries_of(member)
    players.follow(member)
    for old, new in zip(before, players.entries_of(member), strict=True):
        seats = Seat.objects.filter(game__table__fixture__competition=new.competition)
        seats.filter(side_name=old.name).update(side_name=new.name)
        _reword(_lines_of(new.competition), old.name, new.name)


def club_renamed(club: Club, old: str, old_town: str) -> None:
    for was, now in ((old, club.name), (old_town, club.town)):
        if was != now:
            _bar(club, was, now)
            _tell(club.managers(), "name_changed", now, club.get_absolute_url())
    for entry in club.entries.select_related("competition"):
        old_name = team_name(old, entry.number)
        _reword(_lines_of(entry.competition), f"{old_name} ({old_town})", str(entry))
        seats = Seat.objects.filter(game__table__fixture__competition=entry.competition)
        seats.filter(side_name__in=[old_name, f"{old_name} ({old_town})"]).update(
            side_name=str(entry)
        )
        _reword(_lines_of(entry.competition), old_name, str(entry))
    for entry in Entry.objects.filter(member_of=old).select_related("competition"):
        Entry.objects.filter(pk=entry.pk).update(member_of=club.name)
        changed(entry.competition)
    _reword(Notice.objects.filter(url__startswith=club.get_absolute_url()), old, club.name)
    its_own = Q(federation=club.federation_id or 0)
    played_in = Q(federation__in=club.entries.values("competition__federation"))
    _reword(LogLine.objects.filter(its_own | played_in), old, club.name)


def rewrite_history(club: Club) -> None:
    """For a name that is no longer the club's, and stands only in its past seasons."""
    old = set(history_of(club).values_list("name", "town", "number"))
    update_entries(club, rewriting=Competition.objects.all())
    for name, town, number in old:
        club_renamed(club, name.removesuffix(f" {number}") if number > 1 else name, town)


def competition_renamed(competition: Competition, old: str) -> None:
    Game.objects.filter(table__fixture__competition=competition).update(title=competition.name)
    _reword(_lines_of(competition), old, competition.name)
    other_seasons_changed(competition)
    if old != competition.name:
        _bar(competition, old, competition.name)
        _tell(
            notices.organisers(competition),
            "name_changed",
            competition,
            competition.get_absolute_url(),
        )


def _lines_of(competition: Competition) -> list[Notice | LogLine]:
    notices = Notice.objects.filter(url__startswith=competition.get_absolute_url())
    return [*notices, *competition.log.all()]


def _reword(lines: Iterable[Notice | LogLine], old: str, new: str) -> None:
    pattern = re.compile(WHOLE_NAME.format(re.escape(old)))
    for line in lines:
        facts = {
            name: pattern.sub(lambda found: found[1] + new, fact)
            for name, fact in line.facts.items()
        }
        if facts != line.facts:
            line.facts = facts
            line.save(update_fields=["facts"])


@transaction.atomic
def remove_message(message: Message) -> None:
    """An offer of times stays, without its words: the fixture's date may rest on it."""
    announce(message.fixture.channel)
    if message.offered:
        message.text = ""
        message.save(update_fields=["text"])
    else:
        message.delete()
