"""The codes with which typed players take their own seats."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from canonniers_site.accounts import codes
from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from leagues.clubs.services import players
from leagues.common.locks import changed
from leagues.common.permissions import may_vouch_for
from leagues.models import Club, Competition, Entrants, Member
from leagues.stages.formats import Format

MADE_IN_A_MOMENT = 24
LEFT_OVER_AFTER = timedelta(hours=1)


def holders(owner: Club | Competition, by: User) -> QuerySet[Member]:
    """Those whose codes `by` may see, whether they have one yet or not."""
    if isinstance(owner, Club):
        theirs = Member.objects.filter(club=owner)
    else:
        theirs = Member.objects.filter(roster_places__competition=owner)
    return may_vouch_for.among(by, theirs).select_related("user").order_by("name", "pk")


def make_missing(owner: Club | Competition, by: User) -> None:
    without = list(holders(owner, by).filter(user=None))
    with long_writes.atomic(is_long=len(without) > MADE_IN_A_MOMENT):
        for member in without:
            _give(member)
        _shut_out_strangers(without)


def _give(member: Member) -> None:
    user = member.user = codes.new_player(member.name)
    if not Member.objects.filter(pk=member.pk, user=None).update(user=user, awaits_a_roster=False):
        user.delete()  # someone has just claimed the name
        return
    member.roster_places.update(user=user)
    players.follow(member)


def _shut_out_strangers(members: Iterable[Member]) -> None:
    """Online, whoever found such a competition could otherwise enter it and meet them."""
    theirs = Competition.objects.filter(roster_places__member__in=members, club=None)
    open_to_all = theirs.filter(entry_policy=Competition.Policy.OPEN)
    for competition in open_to_all.exclude(entrants=Entrants.CLUBS).distinct().order_by("pk"):
        if not Format(competition).is_a_one_day_open:
            competition.entry_policy = Competition.Policy.APPROVAL
            competition.save(update_fields=["entry_policy"])
            changed(competition)


@transaction.atomic
def reset(member: Member, by: User) -> None:
    may_vouch_for.require(by, member)
    if member.user:
        codes.reset(member.user)


def take_away(member: Member) -> None:
    """From someone who has left. Their name stays, as the typed name that it was."""
    if member.user and member.user.code:
        member.user.delete()
        member.user = None
        players.follow(member)


def take_all_away(club: Club) -> None:
    """When nobody is left to answer for its members."""
    for member in club.members.filter(user__code__gt="").select_related("user"):
        take_away(member)


def forget_left_overs() -> None:
    """People who entered under their own name, and are no longer in anything."""
    long_ago = timezone.now() - LEFT_OVER_AFTER
    alone = Member.objects.filter(club=None, joined_at__lt=long_ago)
    alone.filter(roster_places=None, goal_piles=None, appearances=None).delete()
    User.objects.exclude(code="").filter(memberships=None, date_joined__lt=long_ago).delete()
