"""Deleting an account. Results, goals and tables stay, without the person's name."""

from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from leagues.clubs.services import clubs, codes, members, players
from leagues.common.locks import changed, changing
from leagues.federations.services import federations
from leagues.models import Club, Competition, Member
from leagues.models.clubs import HAS_A_FULL_ACCOUNT
from leagues.moderation import remedies

MANY_CLUBS = 32


def delete_account(user: User) -> None:
    with long_writes.atomic(
        is_long=user.kept_clubs.count() + user.memberships.count() >= MANY_CLUBS
    ):
        _delete(user)


def _delete(user: User) -> None:
    for member in user.memberships.select_related("club").order_by("club"):
        _leave(member)
    for competition in user.organised.order_by("pk"):
        _hand_over(competition)
    for club in user.kept_clubs.all():
        _pass_on(club)
    for federation in user.federations.all():
        federations.hand_over(federation, user)
    user.seats.update(name="")
    for invitation in user.asked_to_partner.all():
        changed(invitation.competition)
    user.delete()


def _leave(member: Member) -> None:
    if club := member.club:
        members.lock(club)
    members.retire(member)
    member.name = ""
    member.save(update_fields=["name"])
    for entry in players.entries_of(member):
        players.drop_out(entry)
    member.user = None
    member.save(update_fields=["user"])
    remedies.show_new_name(member)
    if club and not club.members.filter(is_captain=True).exists():
        if heir := club.members.current().filter(HAS_A_FULL_ACCOUNT).first():
            Member.objects.filter(pk=heir.pk).update(is_captain=True)
        else:
            clubs.archive(club)
            codes.take_all_away(club)
            club.members.filter(user=None, typed_for=None).update(name="", left_at=timezone.now())


def _hand_over(competition: Competition) -> None:
    with changing(competition):
        competition.organiser = competition.co_organisers.order_by("pk").first()
        competition.save(update_fields=["organiser"])
        competition.co_organisers.remove(*filter(None, [competition.organiser]))


def _pass_on(club: Club) -> None:
    """An organiser's own club goes to whoever took over its latest competition, if anyone did."""
    if not (club.entries.exists() or clubs.has_entered_players(club)):
        clubs.delete(club)
        return
    taken_over = club.entries.exclude(competition__organiser=None).order_by("-competition_id")
    heirs = (entry.competition.organiser for entry in taken_over)
    namesakes = Club.objects.filter(kind=club.kind).called(club.name, club.town)
    club.keeper = next((heir for heir in heirs if not namesakes.filter(keeper=heir)), None)
    club.archived_at = None if club.keeper else timezone.now()
    club.save(update_fields=["keeper", "archived_at"])
    if club.keeper is None:
        codes.take_all_away(club)
    if club.kind == Club.Kind.TYPED:
        club.members.filter(typed_for=None).update(name="", left_at=timezone.now())
