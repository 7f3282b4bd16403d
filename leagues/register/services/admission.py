"""A competition that comes into a federation, with its clubs and its people, or leaves it."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import register
from leagues.clubs.services.owners import Owner, pass_clubs_on
from leagues.common import log
from leagues.common.locks import changing
from leagues.common.permissions import may_run_federation
from leagues.competitions.services import handing_over
from leagues.models import Club, Competition, Federation
from leagues.register.services import club_mergers


@transaction.atomic
def bring_in(competition: Competition, federation: Federation, by: User) -> list[Club]:
    """With its other seasons and divisions, and its typed clubs. Gives those that it merged."""
    may_run_federation.require(by, federation)
    moved = handing_over.family(competition, by)
    if competition.federation_id:
        raise ValidationError(_("%(name)s is in a federation already.") % {"name": competition})
    _set_federation(moved, federation)
    register.enrol_rosters(moved, federation)
    arrivals = pass_clubs_on(moved, Owner(federation=federation))
    merged = [each for each in arrivals if club_mergers.merge_with_its_twin(federation, each, by)]
    log.write(federation, "brought_in", by, competition=competition)
    competition.refresh_from_db()
    return merged


@transaction.atomic
def take_out(competition: Competition, by: User) -> None:
    """It is then the officer's own, with its other seasons and the clubs that play only there."""
    moved = handing_over.family(competition, by)
    if federation := competition.federation:
        _set_federation(moved, None)
        handing_over.replace_organiser([each for each in moved if each.organiser != by], by, by)
        pass_clubs_on(moved, Owner(by))
        log.write(federation, "taken_out", by, competition=competition)


def _set_federation(competitions: list[Competition], federation: Federation | None) -> None:
    for each in competitions:
        with changing(each):
            each.federation = federation
            each.save(update_fields=["federation"])
