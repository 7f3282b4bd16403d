"""A federation gathers competitions and their seasons under shared officers."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.common.locks import changed, organising
from leagues.common.permissions import may_organise, may_run_federation
from leagues.common.slugs import save_with_slug
from leagues.models import Competition, Federation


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
def bring_in(competition: Competition, federation: Federation, by: User) -> None:
    """With those of its other seasons that `by` organises."""
    may_run_federation.require(by, federation)
    may_organise.require(by, competition)
    for season in competition.seasons():
        if season.federation_id is None and may_organise(by, season):
            with organising(season, by):
                season.federation = federation
                season.save(update_fields=["federation"])


def take_out(competition: Competition, by: User) -> None:
    with organising(competition, by):
        if competition.organiser_id is None:
            competition.organiser = by
        competition.federation = None
        competition.save(update_fields=["federation", "organiser"])


@transaction.atomic
def add_officer(federation: Federation, by: User, officer: User) -> None:
    may_run_federation.require(by, federation)
    federation.officers.add(officer)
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
    federation.officers.remove(officer)


def hand_over(federation: Federation, leaving: User) -> None:
    """For an account that is deleted. With no officer left, its competitions stand alone."""
    if not federation.officers.exclude(pk=leaving.pk).exists():
        outdate_its_pages(federation)
        for period in federation.closed_periods.all():
            for competition in federation.competitions.all():
                competition.closed_periods.create(
                    name=period.name, first_day=period.first_day, last_day=period.last_day
                )
        federation.delete()
