"""Matches at a real table: one side notes the goals, and the other confirms or disputes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from games.services.pulse import Uptime
from leagues.models import Club, Fixture, GoalPile, Member, Result, Scoresheet, Side, Venue
from leagues.rules.outcomes import fixture_verdict, verdict_of
from leagues.services import fixture_states, journal, results
from leagues.services.guards import changed, changing, may_end_a_stage
from leagues.services.roles import Role, role_in

TIME_TO_ANSWER = timedelta(hours=48)
AFTER_AN_OUTAGE = timedelta(hours=1)
LEFT_UNSENT = timedelta(hours=4)
MATCH_DAY = timedelta(hours=3)
MOST_GOALS = 200


def sheet_of(fixture: Fixture) -> Scoresheet | None:
    return Scoresheet.objects.filter(fixture=fixture).prefetch_related("goals__scorer").first()


def piles_on(sheet: Scoresheet) -> list[GoalPile]:
    return [GoalPile(side=goal.side, scorer_id=goal.scorer_id) for goal in sheet.goals.all()]


def may_keep(fixture: Fixture, role: Role, sheet: Scoresheet | None) -> bool:
    if sheet is None:
        wanted = fixture.venue == Venue.IN_PERSON and fixture.is_unplayed
        return wanted and bool(role.captain_of or role.organises)
    is_theirs = sheet.side in role.captain_of if sheet.side else role.organises
    forgotten = sheet.opened_at < timezone.now() - LEFT_UNSENT
    takes_over = forgotten and bool(role.captain_of or role.organises)
    return (is_theirs or takes_over) and sheet.submitted_at is None


def may_answer(fixture: Fixture, role: Role, sheet: Scoresheet | None) -> bool:
    if sheet is None or fixture.status != Fixture.Status.REPORTED:
        return False
    return Side(sheet.side).other in role.captain_of


def may_uphold(fixture: Fixture, role: Role, sheet: Scoresheet | None) -> bool:
    """An organiser need not wait for an answer, unless the sheet is that of their own real club."""
    if sheet is None or not role.organises:
        return False
    is_their_own = (
        sheet.side in role.captain_of and fixture.team(sheet.side).club.kind == Club.Kind.REGISTERED
    )
    is_unanswered = fixture.status == Fixture.Status.REPORTED and not is_their_own
    return is_unanswered or fixture.status == Fixture.Status.DISPUTED


def _official(fixture: Fixture, by: User) -> Role:
    role = role_in(fixture, by)
    if not (role.captain_of or role.organises):
        raise PermissionDenied
    return role


@contextmanager
def _keeping(fixture: Fixture, by: User, *, is_long: bool = False) -> Iterator[Scoresheet]:
    role = _official(fixture, by)
    with changing(fixture.competition, is_long=is_long):
        fixture.reload()
        sheet = sheet_of(fixture)
        if not may_keep(fixture, role, sheet):
            raise ValidationError(_("This match is not waiting for a scoresheet from you."))
        # An organiser who captains one side needs the other's confirmation, like anyone else.
        side = role.captain_of[0] if len(role.captain_of) == 1 or not role.organises else ""
        sheet = sheet or _new_sheet(fixture)
        sheet.side, sheet.kept_by = side, by
        sheet.fixture = fixture
        sheet.save()
        yield sheet


def _new_sheet(fixture: Fixture) -> Scoresheet:
    was_postponed = fixture.status == Fixture.Status.POSTPONED
    sheet = Scoresheet(was_postponed=was_postponed, was_due_at=fixture.starts_at)
    if is_early(fixture):
        fixture.bring_forward()
    fixture.status, fixture.revision = Fixture.Status.PLAYING, fixture.revision + was_postponed
    fixture.save(update_fields=["status", "starts_at", "revision"])
    fixture.messages.update(is_open=False)
    return sheet


def is_early(fixture: Fixture) -> bool:
    return bool(fixture.starts_at and fixture.starts_at > timezone.now() + MATCH_DAY)


def begin(fixture: Fixture, by: User) -> None:
    with _keeping(fixture, by):
        journal.announce_change(fixture, "begun_early", by)


def note_goal(
    fixture: Fixture, by: User, side: Side, scorer: Member | None, seen: int, table: int = 1
) -> None:
    """`seen` is how many goals the page showed, so that one noted from two phones counts once."""
    with _keeping(fixture, by) as sheet:
        if scorer and not fixture.team(side).roster.filter(member=scorer).exists():
            raise ValidationError(_("The scorer is not on this team's roster."))
        goals = list(sheet.goals.values_list("side", "scorer", "table"))
        if (side, scorer and scorer.pk, table) in goals[seen:]:
            return
        if len(goals) >= (1 if fixture.is_decider else MOST_GOALS):
            raise ValidationError(_("This scoresheet takes no more goals."))
        sheet.goals.create(side=side, scorer=scorer, table=table)


def strike_goal(fixture: Fixture, by: User, goal_id: int) -> None:
    with _keeping(fixture, by) as sheet:
        sheet.goals.filter(pk=goal_id).delete()


def tear_up(fixture: Fixture, by: User) -> None:
    with _keeping(fixture, by) as sheet:
        sheet.delete()
        fixture.status = (
            Fixture.Status.POSTPONED if sheet.was_postponed else Fixture.Status.SCHEDULED
        )
        fixture.starts_at = sheet.was_due_at or fixture.starts_at
        fixture.revision += 1
        fixture.save(update_fields=["status", "starts_at", "revision"])


def submit(fixture: Fixture, by: User, *, no_show: bool = False) -> None:
    with _keeping(fixture, by, is_long=may_end_a_stage(fixture.competition)) as sheet:
        if no_show and (sheet.goals.exists() or not sheet.side):
            raise ValidationError(_("A no-show is reported by the side that came, with no goals."))
        grace = timedelta(minutes=fixture.competition.grace_minutes)
        due_at = sheet.was_due_at or fixture.starts_at
        if no_show and due_at and timezone.now() < due_at + grace:
            raise ValidationError(_("It is too early: they may still come."))
        if fixture.is_decider and not (no_show or sheet.goals.exists()):
            raise ValidationError(_("A decider needs a winner: note the first goal."))
        sheet.no_show, sheet.submitted_at = no_show, timezone.now()
        sheet.save()
        if not sheet.side or Side(sheet.side).other in role_in(fixture, by).captain_of:
            _make_it_count(sheet, "result_entered", by)
            return
        fixture.status, fixture.due_at = (
            Fixture.Status.REPORTED,
            sheet.submitted_at + TIME_TO_ANSWER,
        )
        fixture.save(update_fields=["status", "due_at"])
        rivals = fixture.team(Side(sheet.side).other)
        journal.tell(
            fixture,
            Kind.RESULTS,
            "absence_reported" if no_show else "result_reported",
            to=journal.captains(rivals.club),
            occasion=sheet.pk,
            score=result_on(sheet),
            club=rivals,
        )


@contextmanager
def _answering(fixture: Fixture, by: User) -> Iterator[tuple[Scoresheet, bool]]:
    """The sheet, and whether `by` answers for the other side rather than as the organiser."""
    role = _official(fixture, by)
    with changing(fixture.competition, is_long=may_end_a_stage(fixture.competition)):
        fixture.reload()
        sheet = sheet_of(fixture)
        as_captain = may_answer(fixture, role, sheet)
        if sheet is None or not (as_captain or may_uphold(fixture, role, sheet)):
            raise ValidationError(_("This result is not waiting for your answer."))
        sheet.fixture = fixture
        yield sheet, as_captain


def confirm(fixture: Fixture, by: User) -> None:
    """The other captain agrees, or the organiser upholds the sheet."""
    with _answering(fixture, by) as (sheet, as_captain):
        _make_it_count(sheet, "result_confirmed" if as_captain else "result_upheld", by)


def dispute(fixture: Fixture, by: User, objection: str) -> None:
    with _answering(fixture, by) as (sheet, _as_captain):
        sheet.objection = objection
        sheet.save(update_fields=["objection"])
        fixture.status, fixture.due_at = Fixture.Status.DISPUTED, None
        fixture.save(update_fields=["status", "due_at"])
        competition, score = fixture.competition, result_on(sheet)
        reason = journal.Reason(objection)
        journal.log(competition, "result_disputed", by, reason=reason, fixture=fixture, score=score)
        to = journal.organisers(competition) | journal.captains(fixture.team(sheet.side).club)
        journal.tell(
            fixture, Kind.RESULTS, "result_disputed", by, to=to, occasion=sheet.pk, score=score
        )


def confirm_by_silence(fixture: Fixture, uptime: Uptime) -> None:
    sheet = sheet_of(fixture)
    assert sheet, "a reported fixture has its sheet"
    assert sheet.submitted_at
    due_at = max(sheet.submitted_at + TIME_TO_ANSWER, uptime.since + AFTER_AN_OUTAGE)
    if uptime.until < due_at:
        fixture.due_at = due_at
        fixture.save(update_fields=["due_at"])
    else:
        sheet.fixture = fixture
        _make_it_count(sheet, "result_unopposed", None)
        changed(fixture.competition)


def result_on(sheet: Scoresheet) -> Result:
    fixture = sheet.fixture
    source = Result.Source.CAPTAINS if sheet.side else Result.Source.ORGANISER
    if sheet.no_show:
        return fixture_states.forfeit(fixture, [Side(sheet.side).other], source)
    scores = sheet.table_scores
    verdicts = [verdict_of(*score) for score in scores]
    verdict = fixture_verdict(scores, verdicts, by_tables=fixture.competition.by_tables)
    home, away = sheet.score
    return Result(home_goals=home, away_goals=away, verdict=verdict, source=source)


def _make_it_count(sheet: Scoresheet, code: str, by: User | None) -> None:
    fixture, result = sheet.fixture, result_on(sheet)
    result.recorded_by_id = sheet.kept_by_id
    journal.log(fixture.competition, code, by, fixture=fixture, score=result)
    results.record(fixture, result, piles_on(sheet))
