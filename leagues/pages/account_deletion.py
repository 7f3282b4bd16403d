"""Deleting an account. Results, goals and tables stay, without the person's name."""

from django.db.models import Q
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from games.models import Game
from games.services import tables
from leagues.clubs.services import clubs, codes, members, players
from leagues.common.locks import changed
from leagues.competitions.services import handing_over
from leagues.federations.services import federations
from leagues.models import Club, Competition, LogLine, Member, Person, Suspension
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
    orphans = list(user.kept_clubs.all())
    for federation in user.federations.all():
        if federation.officers.exclude(pk=user.pk).exists():
            federations.step_down(federation, user)
        else:
            orphans += federation.clubs.all()
            federations.dissolve(federation)
    for competition in user.organised.order_by("pk"):
        handing_over.replace_organiser([competition], _heir_to(competition, user), None)
    for club in orphans:
        _pass_on(club)
    officers = LogLine.objects.filter(code__in=["officer_added", "officer_left"])
    officers.filter(reason=user.username).update(reason="")
    waiting = Game.objects.filter(status=Game.Status.WAITING).exclude(host_seen_at=None)
    for game in waiting.filter(Q(invited=user) | Q(seats__user=user, seats__is_host=True)):
        tables.close(game)
    user.seats.update(name="")
    for invitation in user.asked_to_partner.all():
        changed(invitation.competition)
    user.delete()


def _leave(member: Member) -> None:
    if club := member.club:
        members.lock(club)
    members.retire(member)
    Person.objects.filter(registrations__member=member).update(licence="")
    Suspension.objects.filter(registration__member=member).update(reason="")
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


def _heir_to(competition: Competition, leaving: User) -> User | None:
    """An officer, its own first helper, or else whoever has or helps with a later season."""
    seasons = competition.seasons()
    heirs = [*competition.federation.officers.order_by("pk")] if competition.federation else []
    for season in seasons[seasons.index(competition) :]:
        heirs += filter(None, [season.organiser, *season.co_organisers.order_by("pk")])
    return next((each for each in heirs if each != leaving), None)


def _pass_on(club: Club) -> None:
    """An organiser's own club goes to whoever took over its latest competition, if anyone did."""
    if not (club.entries.exists() or clubs.has_entered_players(club)):
        clubs.delete(club)
        return
    club.federation = None
    taken_over = club.entries.exclude(competition__organiser=None).order_by("-competition_id")
    heirs = (entry.competition.organiser for entry in taken_over)
    namesakes = Club.objects.filter(kind=club.kind).called(club.name, club.town)
    club.keeper = next((heir for heir in heirs if not namesakes.filter(keeper=heir)), None)
    club.archived_at = club.archived_at if club.keeper else timezone.now()
    club.save(update_fields=["keeper", "archived_at"])
    if club.keeper is None:
        codes.take_all_away(club)
    if club.kind == Club.Kind.TYPED:
        club.members.filter(typed_for=None).update(name="", left_at=timezone.now())
