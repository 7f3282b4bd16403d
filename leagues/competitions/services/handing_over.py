"""Giving a competition to another organiser, or to a federation, with all that goes with it."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.clubs.services.owners import Owner, pass_clubs_on
from leagues.common import log
from leagues.common.locks import changing
from leagues.common.permissions import owns
from leagues.models import Competition


def family(competition: Competition, by: User) -> list[Competition]:
    """It and its other seasons and divisions, as far as `by` owns them too."""
    owns.require(by, competition)
    owned = owns.all(by).filter(federation=competition.federation_id)
    links = list(owned.values_list("pk", "previous_season", "division_above"))
    found, count = {competition.pk}, 0
    while count < len(found):
        count = len(found)
        found |= {pk for link in links if found.intersection(link) for pk in link if pk}
    return list(owned.filter(pk__in=found).order_by("pk"))


@transaction.atomic
def hand_over(competition: Competition, by: User, heir: User, *, stays: bool = False) -> None:
    moved = family(competition, by)
    if competition.federation:
        raise ValidationError(_("It belongs to a federation. Make them an officer instead."))
    if heir == competition.organiser:
        raise ValidationError(_("%(name)s is its organiser already.") % {"name": heir})
    replace_organiser(moved, heir, by)
    if stays:
        by.co_organised.add(*moved)
    else:
        by.co_organised.remove(*moved)
    pass_clubs_on(moved, Owner(heir))
    notify(
        {heir.pk} - {by.pk},
        Kind.INVITATIONS,
        "made_organiser",
        occasion=f"{competition.pk}:{competition.version}",
        url=competition.get_absolute_url(),
        competition=competition,
    )


def replace_organiser(
    competitions: Iterable[Competition], heir: User | None, by: User | None
) -> None:
    for each in competitions:
        with changing(each):
            each.organiser = heir
            each.save(update_fields=["organiser"])
            if heir:
                each.co_organisers.remove(heir)
            if heir and each.status != Competition.Status.FINISHED:
                log.write(each, "handed_over", by)
