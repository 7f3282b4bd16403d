"""What follows from a moderator's change: a name is copied in places that must lose it too."""

import re
from collections.abc import Iterable

from django.db import transaction

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from canonniers_site.notifications.models import Notice
from games.models import Game, Seat
from leagues.models import Club, Competition, LogLine, Member, Message
from leagues.models.entries import team_name
from leagues.services import clubs

# A fact is one name, a fixture ("A – B") or a ranking ("1. A, 2. B").
WHOLE_NAME = r"(^| – |\d\. ){}(?=$| – |, \d+\. )"


def user_renamed(user: User, old: str) -> None:
    for member in user.memberships.filter(name=old):
        member.name = user.username
        member.save(update_fields=["name"])
        member_renamed(member)
    user.seats.filter(name=old).update(name=user.username)
    Notice.objects.filter(about=user).delete()


def member_renamed(member: Member) -> None:
    Seat.objects.filter(appearance__member=member).update(name=member.name)
    clubs.show_anew(member.club)


def club_renamed(club: Club, old: str) -> None:
    for entry in club.entries.select_related("competition"):
        old_name = team_name(old, entry.number)
        seats = Seat.objects.filter(game__table__fixture__competition=entry.competition)
        seats.filter(side_name=old_name).update(side_name=str(entry))
        _reword(_lines_of(entry.competition), old_name, str(entry))
    _reword(Notice.objects.filter(url__startswith=club.get_absolute_url()), old, club.name)


def competition_renamed(competition: Competition, old: str) -> None:
    Game.objects.filter(table__fixture__competition=competition).update(title=competition.name)
    _reword(_lines_of(competition), old, competition.name)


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
