"""Keeping a knock-out's fixtures in line with its bracket, whatever happens to earlier results."""

from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from leagues.common import fixture_states, free_dates, log, notices
from leagues.models import Competition, Entry, Fixture, Result, Venue
from leagues.rules.bracket import Tie
from leagues.stages.bracket import Bracket
from leagues.stages.rounds import kick_off_in, next_evening


def bring_in_line(bracket: Bracket, reset_by: User | None) -> bool:
    """Says whether any fixture was added."""
    _remove_strays(bracket, reset_by)
    return _add_missing(bracket)


def _remove_strays(bracket: Bracket, reset_by: User | None) -> None:
    """Take out the fixtures that the bracket no longer calls for."""
    for number, fixtures in bracket.fixtures.items():
        tie = bracket.ties.get(number)
        kept = bracket.belonging(number, *tie.teams)[: bracket.wanted.get(number, 0)] if tie else []
        for fixture in fixtures:
            if fixture not in kept:
                _strike_out(fixture, reset_by)
        fixtures[:] = kept


def _strike_out(fixture: Fixture, reset_by: User | None) -> None:
    if Fixture.objects.filter(pk=fixture.pk).begun().exists() and reset_by is None:
        raise ValidationError(
            _(
                "This would undo %(fixture)s, which has already begun. "
                "Order a replay of it first or, in a correction, choose to reset the later matches."
            )
            % {"fixture": fixture}
        )
    fixture.tie = fixture.before_withdrawal = None
    fixture_states.void(fixture)
    log.write(fixture.competition, "reset", reset_by, fixture=fixture)
    notices.tell(fixture, Kind.TIMES, "reset")


def _add_missing(bracket: Bracket) -> bool:
    competition = bracket.competition
    short = [
        tie
        for tie in bracket.ties.values()
        if len(bracket.fixtures[tie.number]) < bracket.wanted.get(tie.number, 0)
    ]
    teams = competition.entries.in_bulk() if short else {}
    for tie in short:
        fixture = _next_fixture(bracket, tie, *(teams[team] for team in tie.teams))
        fixture.save()
        if Entry.Status.WITHDRAWN in (fixture.home.status, fixture.away.status):
            fixture_states.walk_over(fixture)
        elif fixture.status == Fixture.Status.POSTPONED:
            notices.tell(fixture, Kind.TIMES, "postponed")
        else:
            code = "decider_set" if fixture.is_decider else "fixture_set"
            notices.tell(fixture, Kind.TIMES, code, starts_at=fixture.starts_at)
    return bool(short)


def _next_fixture(bracket: Bracket, tie: Tie, first: Entry, second: Entry) -> Fixture:
    competition, earlier = bracket.competition, bracket.fixtures[tie.number]
    leg, legs = len(earlier) + 1, bracket.legs(tie.number)
    fields: dict[str, Any] = {"tie": tie.number, "leg": leg}
    if leg > legs or (earlier and legs > 2):
        last, is_decider = earlier[-1], leg > legs
        fields |= {"is_decider": True} if is_decider else {"best_of": legs}
        return Fixture.planned(
            competition,
            last.round,
            *((last.home, last.away) if is_decider else (last.away, last.home)),
            venue=last.venue,
            starts_at=_straight_after(competition, last),
            hall_table=last.hall_table if _is_still_free(last) else None,
            **fields,
        )
    like = bracket.round_of(tie.number)
    round_ = competition.rounds.filter(teams_left=like.teams_left, part=like.part)[leg - 1]
    starts_at = kick_off_in(competition, round_, after=earlier[-1].starts_at if earlier else None)
    # The better-placed team is at home in the last leg.
    better, other = sorted((first, second), key=lambda team: team.drawn_as)
    home, away = (other, better) if (legs - leg) % 2 else (better, other)
    fields |= {"starts_at": starts_at, "best_of": legs if legs > 2 else 1}
    fixture = Fixture.planned(competition, round_, home, away, **fields)
    free_dates.give_own_date(fixture)
    return fixture


def _is_still_free(last: Fixture) -> bool:
    taken = last.competition.fixtures.pending().filter(hall_table=last.hall_table)
    return last.hall_table is not None and not taken.exists()


def _straight_after(competition: Competition, last: Fixture) -> datetime:
    now = timezone.now()
    if last.venue == Venue.IN_PERSON:
        # It is played on the spot, whenever the score comes to be typed in.
        return last.starts_at or now
    return now if last.is_over_days or _still_at_the_table(last) else next_evening(competition, now)


def _still_at_the_table(fixture: Fixture) -> bool:
    """A tie that a correction levels, hours later, must not start without its players."""
    result = fixture.result
    if result is None or result.source != Result.Source.TABLE:
        return False
    return result.recorded_at > timezone.now() - timedelta(minutes=5)
