"""Asking to join a club, and claiming one that an organiser typed in."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from games.models import Block
from leagues.clubs.services import clubs, members
from leagues.clubs.services.teams import update_entries
from leagues.common.permissions import may_run_club
from leagues.models import Application, Club, Competition, Member


@transaction.atomic
def apply(club: Club, by: User, claim: Member | None = None, message: str = "") -> None:
    if club.archived_at or club.is_robot:
        raise ValidationError(_("This club takes no new members."))
    if club.members.current().filter(user=by).exists():
        raise ValidationError(_("%(name)s is already a member.") % {"name": by})
    # Someone who is blocked can still ask a club, but not write to whoever blocked them.
    is_unwanted = Block.objects.filter(by__in=club.managers(), user=by).exists()
    asked = {"claim": claim, "message": "" if is_unwanted else message}
    application, _new = club.applications.update_or_create(user=by, defaults=asked)
    notify(
        club.managers() - {by.pk},
        Kind.INVITATIONS,
        "join_requested" if club.kind == Club.Kind.REGISTERED else "claim_requested",
        occasion=str(application.pk),
        url=club.get_absolute_url(),
        about=by,
        person=by,
        club=club,
    )


@transaction.atomic
def answer(application: Application, by: User, *, accept: bool) -> None:
    club, user = application.club, application.user
    members.lock(club)
    may_run_club.require(by, club)
    notify(
        {user.pk} - {by.pk},
        Kind.INVITATIONS,
        "application_accepted" if accept else "application_declined",
        occasion=str(application.pk),
        url=club.get_absolute_url(),
        club=club,
    )
    # If the name has been taken or removed since, they join under their own.
    claim = club.members.current().filter(pk=application.claim_id or 0, user=None).first()
    application.delete()
    if accept and club.kind == Club.Kind.TYPED:
        _hand_over(club, user, claim)
    elif accept:
        members.admit(club, user, claim)


def claims_in(competition: Competition) -> QuerySet[Application]:
    """The requests to captain one of its typed clubs."""
    typed = Club.objects.filter(kind=Club.Kind.TYPED, entries__competition=competition)
    return Application.objects.filter(club__in=typed).select_related("club")


def _hand_over(club: Club, captain: User, claim: Member | None) -> None:
    club.kind, club.keeper, club.federation = Club.Kind.REGISTERED, None, None
    with clubs.refusing_namesakes(club):
        club.save()
    update_entries(club)
    member = members.admit(club, captain, claim)
    member.is_captain = True
    member.save(update_fields=["is_captain"])
