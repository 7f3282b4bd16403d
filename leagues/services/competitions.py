"""Creating a competition and changing its settings."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.models import Adjustment, Competition, Fixture
from leagues.services import progress
from leagues.services.guards import organising
from leagues.services.slugs import save_with_slug


def create(competition: Competition, by: User) -> Competition:
    competition.organiser = by
    return save_with_slug(competition, unguessable=not competition.listed)


def update(competition: Competition, by: User, fields: Iterable[str]) -> None:
    """Save these fields of `competition`, leaving the others as they are in the database."""
    edited = {field: getattr(competition, field) for field in fields}
    with organising(competition, by):
        moves_venue = edited.get("venue", competition.venue) != competition.venue
        for field, value in edited.items():
            setattr(competition, field, value)
        competition.save(update_fields=list(edited))
        if moves_venue:
            _move_to_new_venue(competition)
        progress.advance(competition)


def _move_to_new_venue(competition: Competition) -> None:
    for fixture in competition.fixtures.unplayed():
        fixture.venue = competition.venue
        if fixture.status != Fixture.Status.POSTPONED:
            fixture.plan()
            fixture.hold_if_past()
        fixture.save()


def delete(competition: Competition, by: User) -> None:
    with organising(competition, by):
        if competition.has_begun():
            raise ValidationError(
                _("Matches have been played, so this competition stays. You can unlist it.")
            )
        Competition.objects.filter(pk=competition.pk).delete()


def adjust_points(adjustment: Adjustment, by: User) -> None:
    competition = adjustment.entry.competition
    with organising(competition, by):
        adjustment.save()
        progress.advance(competition)


def cancel_adjustment(adjustment: Adjustment, by: User) -> None:
    competition = adjustment.entry.competition
    with organising(competition, by):
        adjustment.delete()
        progress.advance(competition)
