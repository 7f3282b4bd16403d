"""A federation gathers competitions and their seasons under shared officers."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.common import log
from leagues.common.locks import changed
from leagues.common.permissions import may_run_federation
from leagues.common.slugs import save_with_slug
from leagues.competitions.services import handing_over
from leagues.models import Federation


@transaction.atomic
def found(federation: Federation, by: User) -> Federation:
    save_with_slug(federation).officers.add(by)
    return federation


@transaction.atomic
def update(federation: Federation, by: User, fields: Iterable[str]) -> None:
    may_run_federation.require(by, federation)
    federation.save(update_fields=fields)
    outdate_its_pages(federation)


def outdate_its_pages(federation: Federation) -> None:
    for competition in federation.competitions.order_by("pk"):
        changed(competition)


@transaction.atomic
def add_officer(federation: Federation, by: User, officer: User) -> None:
    may_run_federation.require(by, federation)
    if federation.officers.contains(officer):
        return
    federation.officers.add(officer)
    log.write(federation, "officer_added", by, reason=log.Reason(officer.username))
    notify(
        {officer.pk} - {by.pk},
        Kind.INVITATIONS,
        "made_officer",
        occasion=str(federation.pk),
        url=federation.get_absolute_url(),
        federation=federation,
    )


@transaction.atomic
def remove_officer(federation: Federation, by: User, officer: User) -> None:
    Federation.objects.select_for_update().get(pk=federation.pk)
    may_run_federation.require(by, federation)
    if not federation.officers.exclude(pk=officer.pk).exists():
        raise ValidationError(_("The federation needs an officer. Add another first."))
    log.write(federation, "officer_left", by, reason=log.Reason(officer.username))
    step_down(federation, officer)


def step_down(federation: Federation, officer: User) -> None:
    """They keep no right in its competitions, not even in those that they founded."""
    federation.officers.remove(officer)
    officer.co_organised.remove(*officer.co_organised.filter(federation=federation))
    founded = federation.competitions.filter(organiser=officer).order_by("pk")
    handing_over.replace_organiser(founded, federation.officers.order_by("pk").first(), None)


def dissolve(federation: Federation) -> None:
    """When its last officer's account is deleted. Its competitions stand alone."""
    outdate_its_pages(federation)
    for period in federation.closed_periods.all():
        for competition in federation.competitions.all():
            competition.closed_periods.create(
                name=period.name, first_day=period.first_day, last_day=period.last_day
            )
    federation.delete()
