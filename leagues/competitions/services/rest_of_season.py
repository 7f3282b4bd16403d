"""Drawing the matches that an imported league's file did not have."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise, starmap
from statistics import median_low

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.common import log, notices
from leagues.common.locks import organising
from leagues.competitions.services import withdrawals
from leagues.models import Competition, Fixture, Round
from leagues.rules.remainder import Meeting, remaining_rounds
from leagues.stages import meetings, progress
from leagues.stages.formats import Format

MOST_TEAMS = 64
LONGEST_GAP = 56
SETTINGS = ["stage_options", "kick_off", "days_between", "skipped_dates"]

Planned = list[tuple[Round, list[Fixture]]]


def suggestions(competition: Competition) -> dict[str, object]:
    """A calendar that goes on at the pace of the rounds so far, and not before tomorrow."""
    today = timezone.localdate(timezone=competition.zone)
    starts = competition.rounds.exclude(starts_at=None).values_list("starts_at", flat=True)
    days = sorted({timezone.localdate(each, competition.zone) for each in starts}) or [today]
    gap = min(median_low([(b - a).days for a, b in pairwise(days)] or [7]), LONGEST_GAP)
    first_date = days[-1] + timedelta(days=gap)
    if first_date <= today:
        first_date += timedelta(weeks=(today - first_date).days // 7 + 1)
    return {"first_date": first_date, "days_between": gap}


def _plan(competition: Competition, first_date: date) -> Planned:
    stage = competition.stages.filter(imported=True).first()
    if stage is None:
        raise ValidationError(_("Only an imported league can be completed in this way."))
    teams = {each.pk: each for each in competition.entries.admitted()}
    if len(teams) > MOST_TEAMS:
        raise ValidationError(
            _("Beyond %(limit)s teams, the rest of a season must come from a file.")
            % {"limit": MOST_TEAMS}
        )
    legs, (pair, times) = Format(competition).first.legs, meetings.most_frequent(competition)
    if times > legs:
        one, other = sorted(str(teams[team]) for team in pair)
        raise ValidationError(
            _(
                "%(one)s and %(other)s already have %(times)s matches. "
                "Cancel any that is there twice, or have all teams meet that often."
            )
            % {"one": one, "other": other, "times": times}
        )
    so_far = starmap(
        Meeting, competition.fixtures.in_tables().values_list("round__number", "home", "away")
    )
    rounds = remaining_rounds(list(teams), so_far, legs)
    if not rounds:
        raise ValidationError(_("No match is missing: every team has met the others that often."))
    calendar = replace(competition.calendar, first_date=first_date, weekday=None)
    last = competition.rounds.aggregate(last=Max("number"))["last"] or 0
    planned = []
    for pairs, (number, kick_off) in zip(
        rounds, enumerate(calendar.kick_offs(), last + 1), strict=False
    ):
        round_ = Round(
            competition=competition,
            stage=stage,
            number=number,
            starts_at=kick_off,
            deadline=calendar.deadline(kick_off),
        )
        fixtures = [Fixture.planned(competition, round_, teams[a], teams[b]) for a, b in pairs]
        planned.append((round_, fixtures))
    return planned


def publish(edited: Competition, by: User, first_date: date) -> Planned:
    """`edited` carries the organiser's answers for `SETTINGS`."""
    competition = Competition.objects.get(pk=edited.pk)
    with organising(competition, by):
        for name in SETTINGS:
            setattr(competition, name, getattr(edited, name))
        competition.save(update_fields=SETTINGS)
        planned = _plan(competition, first_date)
        Round.objects.bulk_create(round_ for round_, _fixtures in planned)
        fixtures = [fixture for _round, fixtures in planned for fixture in fixtures]
        for fixture in fixtures:
            fixture.hold_if_past()
        Fixture.objects.bulk_create(fixtures)
        withdrawals.settle_new_fixtures(competition)
        log.write(competition, "rest_drawn", by, added=len(fixtures))
        notices.tell_everyone(competition, "drawn", by)
        progress.advance(competition)
    return planned
