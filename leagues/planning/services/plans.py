"""Asking for a plan, working it out, and publishing it."""

from collections.abc import Sequence
from contextlib import ExitStack
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core import child_process, long_writes
from canonniers_site.jobs.kinds import Ids
from canonniers_site.jobs.queue import run_soon
from canonniers_site.notifications.models import BEFORE_A_KICK_OFF, Kind, Notice
from canonniers_site.notifications.services import stop_sending
from leagues.common import fixture_states, log, notices
from leagues.common.free_dates import Scheduling
from leagues.common.homes import Home, homes_of
from leagues.common.locks import changed, locked
from leagues.common.permissions import may_organise, may_use_plan
from leagues.competitions.services import draw, draw_previews
from leagues.models import CalendarPlan, Competition, Fixture, Venue
from leagues.planning.services.lines import Line, key_of, lines_of, present_time
from leagues.rules.planning import search
from leagues.rules.planning.diary import Diary, breaks_a_rule
from leagues.rules.planning.problem import MOST_MATCHES
from leagues.stages.formats import Format

MOST_TEAMS = 200
MATCHES_A_SECOND, FEWEST_SECONDS, MOST_SECONDS = 25, 2, 40
TOLD_ONE_BY_ONE = 10
SAVED_IN_A_MOMENT = 60
KEPT_FOR = timedelta(days=30)


def can_be_planned(competition: Competition) -> bool:
    has_calendar = Format(competition).first.has_calendar
    is_on = has_calendar and competition.status != Competition.Status.FINISHED
    return is_on and competition.days_between > 0 and competition.venue != Venue.OVER_DAYS


def has_wishes(competition: Competition) -> bool:
    homes = homes_of(competition.entries.active().values_list("pk", flat=True)).values()
    return can_be_planned(competition) and any(home != Home() for home in homes)


def companions(competition: Competition, by: User) -> list[Competition]:
    """Those of its federation and its pyramid that could be planned with it."""
    kin = Q(pk__in=[each.pk for each in competition.divisions()])
    if competition.federation_id:
        kin |= Q(federation=competition.federation_id)
    found = may_organise.all(by).filter(kin).exclude(pk=competition.pk).order_by("name_key")
    return list(filter(can_be_planned, found))


@transaction.atomic
def start(competitions: Sequence[Competition], by: User, **options: Any) -> CalendarPlan:
    for competition in competitions:
        may_organise.require(by, competition)
        if not can_be_planned(competition):
            raise ValidationError(
                _("%(name)s is over, or is played on one day or over days, so it needs no plan.")
                % {"name": competition}
            )
    if sum(each.entries.active().count() for each in competitions) > MOST_TEAMS:
        raise ValidationError(_("A plan takes at most %(limit)s teams.") % {"limit": MOST_TEAMS})
    by.plans.filter(competitions__in=competitions).delete()
    seeds = {each.pk: draw_previews.usual_seed(each) for each in competitions if not each.is_drawn}
    plan = by.plans.create(seeds=seeds, **options)
    plan.competitions.set(competitions)
    run_soon("plan_calendar", plan.pk)
    return plan


def owed() -> list[Ids]:
    return list(CalendarPlan.objects.filter(status=CalendarPlan.Status.PLANNING).values_list("pk"))


def movable(competition: Competition) -> QuerySet[Fixture]:
    """Not what is played, agreed or pinned, nor what is due today or was due earlier."""
    tomorrow = timezone.now().astimezone(competition.zone).date() + timedelta(days=1)
    with timezone.override(competition.zone):
        is_to_come = Q(starts_at__date__gte=tomorrow) | Q(starts_at=None)
        agreed = competition.fixtures.filter(messages__accepted=F("starts_at")).values("pk")
        is_free = (
            Q(status=Fixture.Status.SCHEDULED, is_pinned=False) & is_to_come & ~Q(pk__in=agreed)
        )
        found = competition.fixtures.live().filter(is_free | Q(status=Fixture.Status.POSTPONED))
        return found.filter(is_decider=False).for_display().order_by("round__number", "pk")


def _prepare(plan: CalendarPlan, competition: Competition) -> list[Fixture]:
    """Give it the plan's settings, and draw it if the plan does. The caller holds the lock."""
    competition.last_date = plan.last_date
    competition.days_between_meetings = plan.days_between_meetings
    competition.save(update_fields=["last_date", "days_between_meetings"])
    if (seed := plan.seeds.get(str(competition.pk))) is None:
        return list(movable(competition))
    if competition.is_drawn:
        raise _out_of_date()
    try:
        draw.make(competition, seed)
    except ValidationError as error:
        raise ValidationError(f"{competition} — {error.messages[0]}") from None
    return list(competition.fixtures.unplayed().for_display().order_by("round__number", "pk"))


def _scheduling(plan: CalendarPlan, fixtures: list[Fixture]) -> Scheduling:
    if not fixtures:
        raise ValidationError(_("Every match is played, agreed or pinned, so none can be moved."))
    if len(fixtures) > MOST_MATCHES:
        raise ValidationError(
            _("A plan takes at most %(limit)s matches.") % {"limit": MOST_MATCHES}
        )
    published = {
        each.competition for each in fixtures if str(each.competition_id) not in plan.seeds
    }
    return Scheduling(fixtures, published, keeps_weeks=plan.keeps_weeks)


def work_out(plan_id: int) -> None:
    row = CalendarPlan.objects.filter(pk=plan_id, status=CalendarPlan.Status.PLANNING)
    if (plan := row.select_related("user").first()) is None:
        return
    try:
        with translation.override(plan.user.language), long_writes.rehearsal(is_long=True):
            fixtures = []
            for competition in plan.competitions.order_by("pk"):
                with locked(competition):
                    fixtures += _prepare(plan, competition)
            scheduling = _scheduling(plan, fixtures)
    except long_writes.BusyError:
        raise
    except ValidationError as error:
        row.update(status=CalendarPlan.Status.REFUSED, refusal=" ".join(error.messages))
        return
    seconds = min(max(len(fixtures) / MATCHES_A_SECOND, FEWEST_SECONDS), MOST_SECONDS)
    row.update(started_at=timezone.now(), seconds=seconds)
    dates = child_process.compute(search.plan, scheduling.problem, seconds, plan.pk)
    lines = _lines(plan, scheduling, dates)
    row.update(status=CalendarPlan.Status.READY, lines=[each.to_json() for each in lines])


def _lines(plan: CalendarPlan, scheduling: Scheduling, dates: Sequence[date | None]) -> list[Line]:
    diary, lines = Diary(scheduling.problem, dates), []
    for fixture, match, day in zip(
        scheduling.fixtures, scheduling.problem.matches, dates, strict=True
    ):
        is_new = str(fixture.competition_id) in plan.seeds
        lines.append(
            Line(
                fixture.competition_id,
                fixture.round.number,
                fixture.round.teams_left,
                fixture.home_id,
                fixture.away_id,
                fixture.venue,
                fixture=None if is_new else fixture.pk,
                was=None if is_new else present_time(fixture),
                starts_at=scheduling.time_of(fixture, day) if day else None,
                why=None if day else diary.explain(match),
            )
        )
    return lines


def give_up(plan_id: int) -> None:
    row = CalendarPlan.objects.filter(pk=plan_id, status=CalendarPlan.Status.PLANNING)
    row.update(status=CalendarPlan.Status.REFUSED)


def forget_old_plans() -> None:
    CalendarPlan.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _out_of_date() -> ValidationError:
    return ValidationError(
        _("Nothing is published: the teams, their dates or the fixtures have changed. Plan again.")
    )


def publish(plan: CalendarPlan, by: User) -> None:
    """Exactly as it was shown, or not at all."""
    may_use_plan.require(by, plan)
    lines = {line.key: line for line in lines_of(plan)}
    with long_writes.atomic(is_long=len(lines) > SAVED_IN_A_MOMENT), ExitStack() as locks:
        competitions, fixtures = list(plan.competitions.order_by("pk")), []
        if not CalendarPlan.objects.filter(pk=plan.pk, status="ready").delete()[0]:
            raise _out_of_date()
        for competition in competitions:
            may_organise.require(by, competition)
            locks.enter_context(locked(competition))
            fixtures += _prepare(plan, competition)
        # One that has become movable since is left where it is, and counts as a booking.
        fixtures = [
            e for e in fixtures if key_of(e) in lines or str(e.competition_id) in plan.seeds
        ]
        _require_that_it_fits(plan, fixtures, lines)
        for competition in competitions:
            theirs = {
                each: lines[key_of(each)] for each in fixtures if each.competition == competition
            }
            (_save_the_draw if str(competition.pk) in plan.seeds else _move)(
                competition, theirs, by
            )
            competition.is_planned = True
            competition.save(update_fields=["is_planned"])
            changed(competition)


def _require_that_it_fits(
    plan: CalendarPlan, fixtures: list[Fixture], lines: dict[tuple[int, int, int], Line]
) -> None:
    if sorted(map(key_of, fixtures)) != sorted(lines):
        raise _out_of_date()
    dates = []
    for fixture in fixtures:
        line = lines[key_of(fixture)]
        if line.fixture and (line.fixture, line.was) != (fixture.pk, present_time(fixture)):
            raise _out_of_date()
        zone = fixture.competition.zone
        dates.append(timezone.localdate(line.starts_at, zone) if line.starts_at else None)
    if breaks_a_rule(_scheduling(plan, fixtures).problem, dates):
        raise _out_of_date()


def _save_the_draw(competition: Competition, lines: dict[Fixture, Line], by: User) -> None:
    calendar = competition.calendar
    for fixture, line in lines.items():
        if line.starts_at:
            fixture.move_within_plan(line.starts_at, calendar)
        else:
            fixture.status, fixture.due_at = Fixture.Status.POSTPONED, None
        fixture.save(update_fields=["starts_at", "status", "due_at", "extended_to"])
    # A cup's draw has told its teams the round's time, which is no longer theirs.
    Notice.objects.filter(
        code="fixture_set", url__in=[e.get_absolute_url() for e in lines if e.tie is not None]
    ).delete()
    notices.tell_everyone(competition, "drawn", by)


def _move(competition: Competition, lines: dict[Fixture, Line], by: User) -> None:
    moves = {
        fixture: line.starts_at for fixture, line in lines.items() if line.starts_at != line.was
    }
    calendar = competition.calendar
    for fixture, starts_at in moves.items():
        if starts_at:
            fixture.move_within_plan(starts_at, calendar)
            fixture_states.reschedule(fixture, starts_at)
        else:
            fixture_states.postpone(fixture)
        if len(moves) > TOLD_ONE_BY_ONE:
            stop_sending(notices.people_of(fixture), BEFORE_A_KICK_OFF, fixture.get_absolute_url())
        elif starts_at:
            notices.tell(fixture, Kind.TIMES, "moved", by, starts_at=starts_at)
        else:
            notices.tell(fixture, Kind.TIMES, "postponed", by)
    if moves:
        log.write(competition, "planned_again", by, moved=len(moves))
    if len(moves) > TOLD_ONE_BY_ONE:
        notices.tell_everyone(competition, "planned_again", by, moved=len(moves))
