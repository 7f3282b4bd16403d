"""Keeping a knock-out's fixtures in line with its bracket, whatever happens to earlier results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from leagues.common import fixture_states, log, notices
from leagues.models import Competition, Entry, Fixture, Result, Stage, Venue
from leagues.rules import bracket
from leagues.rules.bracket import FINAL, Open, Slot, Tie
from leagues.rules.outcomes import Outcome, Verdict
from leagues.stages.rounds import add_stage, kick_off_in, next_evening


def rounds_for(competition: Competition, teams: int) -> list[dict[str, int]]:
    rounds, left = [], bracket.bracket_size(teams)
    while left > 1:
        legs = (1, 2) if competition.tie_legs == 2 and left > 2 else (0,)
        rounds += [{"teams_left": left, "leg": leg} for leg in legs]
        left //= 2
    return rounds


def draw(competition: Competition, teams: int) -> Stage:
    return add_stage(competition, Stage.Kind.KNOCKOUT, rounds_for(competition, teams))[0].stage


@dataclass
class Knockout:
    """The bracket as the results make it, and each tie's fixtures. Reading it changes nothing."""

    competition: Competition
    stage: Stage
    fixtures: defaultdict[int, list[Fixture]] = field(default_factory=lambda: defaultdict(list))
    wanted: dict[int, int] = field(default_factory=dict)
    """How many fixtures each tie calls for: its legs, and a decider while it stays level."""

    def __post_init__(self) -> None:
        for fixture in self.competition.fixtures.exclude(tie=None).for_display().order_by("leg"):
            self.fixtures[fixture.tie or 0].append(fixture)
        self.ties: dict[int, Tie] = {}
        if self.stage.slots:
            third_place = self.competition.third_place
            self.ties = bracket.resolve(self.stage.slots, self._decide, third_place=third_place)

    def legs(self, number: int) -> int:
        return self.competition.tie_legs if number > FINAL else 1

    def belonging(self, number: int, *teams: int) -> list[Fixture]:
        return [each for each in self.fixtures[number] if {each.home_id, each.away_id} == {*teams}]

    def _decide(self, number: int, first: int, second: int) -> Slot:
        fixtures, legs = self.belonging(number, first, second), self.legs(number)
        self.wanted[number] = legs
        winner = self._winner(fixtures[:legs]) if len(fixtures) >= legs else None
        while winner is Open.NOT_YET:
            self.wanted[number] += 1
            decider = fixtures[self.wanted[number] - 1 : self.wanted[number]]
            winner = self._winner(decider) if decider else None
        return Open.NOT_YET if winner is None else winner

    def _winner(self, fixtures: Sequence[Fixture]) -> Slot | None:
        """None while one of them is still to be played; NOT_YET if they leave the teams level."""
        if any(each.result is None and each.status != Fixture.Status.VOID for each in fixtures):
            return None
        outcomes = [_outcome(each, each.result) for each in fixtures if each.result]
        if not outcomes:
            return Open.NOBODY
        return bracket.winner_over(outcomes, by_goals=not self.competition.by_tables)

    def undecided(self) -> list[Fixture]:
        """The matches that both sides missed, when that leaves the cup without a winner."""
        if not self.ties or self.ties[FINAL].winner is not Open.NOBODY:
            return []
        matches = [tie for tie in self.ties.values() if tie.is_a_match and tie.number >= FINAL]
        last = min((bracket.teams_left(tie.number) for tie in matches), default=0)
        return [
            fixture
            for tie in matches
            if bracket.teams_left(tie.number) == last
            for fixture in self.belonging(tie.number, *tie.teams)
            if fixture.result and fixture.result.verdict == Verdict.BOTH_LOSE
            if fixture.result.source != Result.Source.WITHDRAWAL
        ]

    @property
    def is_over(self) -> bool:
        played = bool(self.ties) and all(
            tie.winner is not Open.NOT_YET for tie in self.ties.values()
        )
        return played and not self.undecided()


def _outcome(fixture: Fixture, result: Result) -> Outcome:
    forfeit = result.kind == Result.Kind.FORFEIT
    goals = result.home_goals, result.away_goals
    return Outcome(fixture.home_id, fixture.away_id, *goals, result.verdict, forfeit)


def advance(competition: Competition, stage: Stage, reset_by: User | None) -> Knockout:
    # A walkover settles its tie as soon as it is made, which may call for more fixtures.
    while True:
        knockout = Knockout(competition, stage)
        _remove_strays(knockout, reset_by)
        if not _add_missing(knockout):
            return knockout


def _remove_strays(knockout: Knockout, reset_by: User | None) -> None:
    """Take out the fixtures that the bracket no longer calls for."""
    for number, fixtures in knockout.fixtures.items():
        tie = knockout.ties.get(number)
        kept = (
            knockout.belonging(number, *tie.teams)[: knockout.wanted.get(number, 0)] if tie else []
        )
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


def _add_missing(knockout: Knockout) -> bool:
    competition = knockout.competition
    short = [
        tie
        for tie in knockout.ties.values()
        if len(knockout.fixtures[tie.number]) < knockout.wanted.get(tie.number, 0)
    ]
    teams = competition.entries.in_bulk() if short else {}
    for tie in short:
        fixture = _next_fixture(knockout, tie, *(teams[team] for team in tie.teams))
        fixture.save()
        if Entry.Status.WITHDRAWN in (fixture.home.status, fixture.away.status):
            fixture_states.walk_over(fixture)
        else:
            code = "decider_set" if fixture.is_decider else "fixture_set"
            notices.tell(fixture, Kind.TIMES, code, starts_at=fixture.starts_at)
    return bool(short)


def _next_fixture(knockout: Knockout, tie: Tie, first: Entry, second: Entry) -> Fixture:
    competition, earlier = knockout.competition, knockout.fixtures[tie.number]
    leg, legs = len(earlier) + 1, knockout.legs(tie.number)
    if leg > legs:
        last = earlier[-1]
        return Fixture.planned(
            competition,
            last.round,
            last.home,
            last.away,
            tie=tie.number,
            leg=leg,
            is_decider=True,
            venue=last.venue,
            starts_at=_time_for_a_decider(competition, last),
        )
    round_ = knockout.stage.rounds.filter(teams_left=bracket.teams_left(tie.number))[leg - 1]
    starts_at = kick_off_in(competition, round_, after=earlier[-1].starts_at if earlier else None)
    # The better-placed team is at home in the last leg.
    better, other = sorted((first, second), key=lambda team: team.drawn_as)
    home, away = (better, other) if leg == legs else (other, better)
    return Fixture.planned(
        competition, round_, home, away, tie=tie.number, leg=leg, starts_at=starts_at
    )


def _time_for_a_decider(competition: Competition, last: Fixture) -> datetime:
    now = timezone.now()
    if last.venue == Venue.IN_PERSON:
        # It is played on the spot, whenever the score comes to be typed in.
        return last.starts_at or now
    return now if _still_at_the_table(last) else next_evening(competition, now)


def _still_at_the_table(fixture: Fixture) -> bool:
    """A tie that a correction levels, hours later, must not start without its players."""
    result = fixture.result
    if result is None or result.source != Result.Source.TABLE:
        return False
    return result.recorded_at > timezone.now() - timedelta(minutes=5)
