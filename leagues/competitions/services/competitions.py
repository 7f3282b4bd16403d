"""Creating a competition and changing its settings."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.clubs.services import robots, typed_names
from leagues.common import log, notices
from leagues.common.barred_names import refuse_barred_name
from leagues.common.locks import organising, other_seasons_changed
from leagues.common.slugs import save_with_slug
from leagues.competitions.services import addresses, draw
from leagues.models import Adjustment, Competition, Fixture, LogLine, Member, Person, Venue
from leagues.models.fixtures import FixtureQuerySet
from leagues.models.options import SHORTEST_OVER_DAYS
from leagues.stages import progress
from leagues.stages.formats import Format
from leagues.standings import standings

RANKING_RULES = {
    "points_changed": ("win_points", "draw_points", "loss_points", "forfeit_points"),
    "forfeit_score_changed": ("forfeit_goals",),
    "zones_changed": ("promoted", "play_off_places", "relegated"),
    "tiebreaks_changed": ("tiebreaks",),
}
"""The settings that can change a ranking, by the code under which the log gives old and new."""


def create(competition: Competition, by: User) -> Competition:
    competition.organiser = by
    Format(competition).first.set_up()
    _fit_the_tables(competition)
    competition.tiebreaks = Format(competition).tiebreaks_from(competition.tiebreaks)
    return save_with_slug(competition, unguessable=not competition.listed)


def _fit_the_tables(competition: Competition) -> None:
    if competition.is_for_people:
        competition.team_size, competition.tables = 2 if competition.is_for_pairs else 1, 1


def update(competition: Competition, by: User, fields: Iterable[str], **options: object) -> None:
    """Save these of its fields and its stages' options, leaving the others as they are stored."""
    edited = {field: getattr(competition, field) for field in fields}
    with organising(competition, by):
        edited["stage_options"] = competition.stage_options | options
        different = {field for field in edited if edited[field] != getattr(competition, field)}
        if "name" in different:
            refuse_barred_name(competition, edited["name"])
        if "entrants" in different and competition.entries.exists():
            raise ValidationError(_("Some have entered already. Remove their entries first."))
        old_rules = _ranking_rules(competition)
        for field in different:
            setattr(competition, field, edited[field])
        if different & {"venue", "days_between", "days_to_play"}:
            _require_days_enough(competition)
        if "format" in different:
            competition.tiebreaks = Format(competition).tiebreaks_from(competition.tiebreaks)
        competition.length_revision += "match_minutes" in different
        _fit_the_tables(competition)
        derived = ["tiebreaks", "length_revision", "team_size", "tables"]
        competition.save(update_fields=[*different, *derived])
        if "listed" in different and not competition.listed:
            addresses.replace(competition, by)
        if different & {"name", "listed"}:
            other_seasons_changed(competition)
        if "venue" in different:
            _move_to_new_venue(competition)
        if "venue" in different and competition.is_drawn:
            log.write(competition, f"now_{competition.venue}", by, competition=competition)
            notices.tell_everyone(competition, f"now_{competition.venue}", by)
        for code, new in _ranking_rules(competition).items():
            if new != old_rules[code] and competition.is_drawn:
                ending = "_codes" if code == "tiebreaks_changed" else ""
                facts: dict[str, Any] = {f"old{ending}": old_rules[code], f"new{ending}": new}
                log.write(competition, code, by, **facts)
        if different & {"team_size", "tables"}:
            robots.make_up_numbers(competition)
        may_reopen = "stage_options" in different or _ranking_rules(competition) != old_rules
        if may_reopen or competition.status != Competition.Status.FINISHED:
            progress.advance(competition)


def _require_days_enough(competition: Competition) -> None:
    first = competition.first_kick_off
    is_short = competition.calendar.deadline(first) - first < SHORTEST_OVER_DAYS
    if competition.venue == Venue.OVER_DAYS and (is_short or not competition.days_between):
        raise ValidationError(
            _(
                "Matches over several days need rounds of two days or more. "
                "See “days between rounds” and “days to play a round” in the calendar."
            )
        )


def _ranking_rules(competition: Competition) -> dict[str, str]:
    rules = {
        code: " / ".join(str(getattr(competition, field)) for field in fields)
        for code, fields in RANKING_RULES.items()
    }
    return rules | {"tiebreaks_changed": " ".join(competition.tiebreaks)}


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
    """As `Fixture.plan` and `hold_if_past` would for each fixture."""
    for round_ in competition.rounds.all():  # a statement each, so that none is long
        agreed = round_.fixtures.unplayed().exclude(status=Fixture.Status.CHALLENGED)
        _move_round(competition, agreed.exclude(tables__set_aside=False))


def _move_round(competition: Competition, fixtures: FixtureQuerySet) -> None:
    fixtures.update(
        venue=competition.venue, revision=F("revision") + 1, due_at=None, waiting_since=None
    )
    fixtures.filter(status=Fixture.Status.OPEN).update(status=Fixture.Status.SCHEDULED)
    if competition.venue != Venue.IN_PERSON:
        timed = fixtures.filter(status=Fixture.Status.SCHEDULED, time_known=True)
        timed.filter(starts_at__lt=timezone.now()).update(status=Fixture.Status.POSTPONED)
        timed.update(due_at=F("starts_at") - Fixture(venue=competition.venue).opens_early)


def delete(competition: Competition, by: User) -> None:
    with organising(competition, by):
        if competition.fixtures.filter(Q(results__isnull=False) | Q(tables__isnull=False)).exists():
            raise ValidationError(
                _("Matches have been played, so this competition stays. You can unlist it.")
            )
        names = typed_names.only_in(competition)
        other_seasons_changed(competition)
        if heir := getattr(competition, "next_season", None):
            competition.past_winners.update(competition=heir)
        draw.delete_stages(competition)
        Competition.objects.filter(pk=competition.pk).delete()
        Member.objects.filter(pk__in=names).delete()
        Person.objects.filter(registrations=None, mergers=None).delete()


def adjust_points(adjustment: Adjustment, by: User) -> None:
    competition = adjustment.entry.competition
    with organising(competition, by):
        adjustment.from_round = standings.last_round_played(competition)
        adjustment.save()
        _log(adjustment, "points_adjusted", by)
        progress.advance(competition)


def cancel_adjustment(adjustment: Adjustment, by: User) -> None:
    competition = adjustment.entry.competition
    with organising(competition, by):
        _log(adjustment, "adjustment_cancelled", by)
        Adjustment.objects.filter(pk=adjustment.pk).delete()
        progress.advance(competition)


def _log(adjustment: Adjustment, code: str, by: User) -> None:
    entry, points = adjustment.entry, f"{adjustment.points:+}"
    reason = log.Reason(adjustment.reason, adjustment.is_reason_public)
    log.write(entry.competition, code, by, reason=reason, club=entry, points=points)


def publish_reason(line: LogLine, by: User, *, is_public: bool) -> None:
    """Or take it back. An adjustment's reason stands under the table too."""
    competition = line.competition
    assert competition, "a federation's own lines are never public"
    with organising(competition, by):
        require(not line.is_an_objection)
        competition.log.filter(pk=line.pk).update(is_reason_public=is_public)
        adjustments = Adjustment.objects.filter(entry__in=line.teams_concerned())
        adjustments.filter(reason=line.reason).update(is_reason_public=is_public)
