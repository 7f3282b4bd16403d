"""Creating a competition and changing its settings."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.models import Adjustment, Competition, Fixture, LogLine, Member
from leagues.rules.tiebreaks import Criterion
from leagues.services import addresses, computer_clubs, journal, progress, typed_names
from leagues.services.guards import organising
from leagues.services.slugs import save_with_slug

RANKING_RULES = {"win_points", "draw_points", "loss_points", "forfeit_points", "tiebreaks"}


def create(competition: Competition, by: User) -> Competition:
    competition.organiser = by
    if competition.format == Competition.Format.CUP and competition.legs > 1:
        competition.tie_legs = 2
    if competition.format == Competition.Format.SWISS:
        competition.days_between = 0
    _suit_tiebreaks_to_format(competition)
    return save_with_slug(competition, unguessable=not competition.listed)


def update(competition: Competition, by: User, fields: Iterable[str]) -> None:
    """Save these fields of `competition`, leaving the others as they are in the database."""
    edited = {field: getattr(competition, field) for field in fields}
    with organising(competition, by):
        different = {field for field in edited if edited[field] != getattr(competition, field)}
        for field in different:
            setattr(competition, field, edited[field])
        if "format" in different:
            _suit_tiebreaks_to_format(competition)
        competition.save(update_fields=[*different, "tiebreaks"])
        if "listed" in different and not competition.listed:
            addresses.replace(competition, by)
        if "venue" in different:
            _move_to_new_venue(competition)
        if "venue" in different and competition.is_drawn:
            journal.log(competition, "venue_changed", by, competition=competition)
            journal.tell_everyone(competition, "venue_changed", by)
        if different & RANKING_RULES and competition.has_begun():
            journal.log(competition, "ranking_changed", by)
        if different & {"team_size", "tables"}:
            computer_clubs.make_up_numbers(competition)
        progress.advance(competition)


def _suit_tiebreaks_to_format(competition: Competition) -> None:
    others = [each for each in competition.tiebreaks if each != Criterion.BUCHHOLZ]
    is_swiss = competition.format == Competition.Format.SWISS
    competition.tiebreaks = [Criterion.BUCHHOLZ, *others] if is_swiss else others


def add_co_organiser(competition: Competition, by: User, helper: User) -> None:
    with organising(competition, by):
        if helper != competition.organiser:
            competition.co_organisers.add(helper)
            notify(
                [helper.pk],
                Kind.INVITATIONS,
                "made_co_organiser",
                occasion=str(competition.pk),
                url=competition.get_absolute_url(),
                competition=competition,
            )


def remove_co_organiser(competition: Competition, by: User, helper: User) -> None:
    with organising(competition, by):
        competition.co_organisers.remove(helper)


def _move_to_new_venue(competition: Competition) -> None:
    for fixture in competition.fixtures.unplayed().exclude(tables__set_aside=False):
        fixture.venue = competition.venue
        if fixture.status != Fixture.Status.POSTPONED:
            fixture.plan()
            fixture.hold_if_past()
        fixture.save()


def delete(competition: Competition, by: User) -> None:
    with organising(competition, by):
        if competition.fixtures.filter(Q(results__isnull=False) | Q(tables__isnull=False)).exists():
            raise ValidationError(
                _("Matches have been played, so this competition stays. You can unlist it.")
            )
        names = typed_names.only_in(competition)
        Competition.objects.filter(pk=competition.pk).delete()
        Member.objects.filter(pk__in=names).delete()


def adjust_points(adjustment: Adjustment, by: User) -> None:
    competition = adjustment.entry.competition
    with organising(competition, by):
        adjustment.save()
        _log(adjustment, "points_adjusted", by)
        progress.advance(competition)


def cancel_adjustment(adjustment: Adjustment, by: User) -> None:
    competition = adjustment.entry.competition
    with organising(competition, by):
        _log(adjustment, "adjustment_cancelled", by)
        adjustment.delete()
        progress.advance(competition)


def _log(adjustment: Adjustment, code: str, by: User) -> None:
    entry, points = adjustment.entry, f"{adjustment.points:+}"
    reason = journal.Reason(adjustment.reason, adjustment.is_reason_public)
    journal.log(entry.competition, code, by, reason=reason, club=entry, points=points)


def publish_reason(line: LogLine, by: User, *, is_public: bool) -> None:
    """Or take it back. An adjustment's reason stands under the table too."""
    competition = line.competition
    with organising(competition, by):
        if line.is_an_objection:
            raise PermissionDenied
        competition.log.filter(pk=line.pk).update(is_reason_public=is_public)
        Adjustment.objects.filter(
            entry__competition=competition, entry__club__in=line.clubs.all(), reason=line.reason
        ).update(is_reason_public=is_public)
