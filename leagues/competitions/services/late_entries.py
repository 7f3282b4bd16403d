"""Whoever comes after the draw. In a league, they take a leaver's place or fill the bye."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from canonniers_site.notifications.models import Kind
from leagues.common import fixture_states, log, notices
from leagues.models import Competition, Entry, Fixture, Result, Round
from leagues.stages import progress
from leagues.stages.formats import Format


class Vacancy(NamedTuple):
    group: int
    left_by: Entry | None
    """None for the bye."""
    has_fixtures: bool = True


def vacancy(competition: Competition) -> Vacancy | None:
    format_, is_running = Format(competition), competition.status == Competition.Status.RUNNING
    if is_running and format_.first.takes_newcomers:
        return Vacancy(0, None, has_fixtures=False)
    if not (is_running and format_.first.takes_late_entries) or format_.is_seeded:
        return None
    teams = competition.entries.admitted()
    for entry in teams.filter(status=Entry.Status.WITHDRAWN, replaced_by=None):
        if _unplayed_by(entry):
            return Vacancy(entry.group, entry)
    groups = [entry.group for entry in teams if entry.replaces_id is None]
    return next((Vacancy(each, None) for each in sorted(groups) if groups.count(each) % 2), None)


def _unplayed_by(entry: Entry) -> list[Fixture]:
    never_played = Q(status=Fixture.Status.VOID) | Q(result__source=Result.Source.WITHDRAWAL)
    return list(entry.competition.fixtures.of_team(entry).filter(never_played).for_display())


def fill(vacancy: Vacancy, newcomer: Entry) -> None:
    competition = newcomer.competition
    newcomer.group, newcomer.replaces = vacancy.group, vacancy.left_by
    newcomer.joined_at = timezone.now()
    newcomer.drawn_as = competition.entries.admitted().count()
    newcomer.save()
    if not vacancy.has_fixtures:
        log.write(competition, "joined_late", None, club=newcomer)
    elif leaver := vacancy.left_by:
        for old in _unplayed_by(leaver):
            was_void = old.result is None
            old.before_withdrawal = None
            fixture_states.void(old)
            home, away = (newcomer if each == leaver else each for each in (old.home, old.away))
            _add(old.round, home, away, was_void=was_void)
        log.write(competition, "replaced", None, club=newcomer, other=leaver)
    else:
        for index, (round_, resting) in enumerate(_byes(newcomer)):
            _add(round_, *((newcomer, resting) if index % 2 else (resting, newcomer)))
        log.write(competition, "filled_the_bye", None, club=newcomer)
    progress.advance(competition)


def _byes(newcomer: Entry) -> list[tuple[Round, Entry]]:
    competition = newcomer.competition
    group = competition.entries.active().filter(group=newcomer.group).exclude(pk=newcomer.pk)
    playing: defaultdict[int, set[int]] = defaultdict(set)
    for round_id, home, away in competition.fixtures.of_teams(group).values_list(
        "round", "home", "away"
    ):
        playing[round_id] |= {home, away}
    return [
        (round_, entry)
        for round_ in competition.rounds.filter(pk__in=playing)
        for entry in group
        if not {entry.pk, entry.replaces_id} & playing[round_.pk]
    ]


def _add(round_: Round, home: Entry, away: Entry, *, was_void: bool = False) -> None:
    """In a round that has gone by, the fixture waits for its captains to find a date."""
    if Entry.objects.filter(replaces__in=[home, away]).exists():
        return  # whoever replaced that opponent was given this fixture already
    fixture = Fixture.planned(home.competition, round_, home, away)
    fixture.hold_if_past()
    fixture.save()
    if Entry.Status.WITHDRAWN not in (home.status, away.status):
        waits = fixture.status == Fixture.Status.POSTPONED
        code = "postponed" if waits else "fixture_set"
        notices.tell(fixture, Kind.TIMES, code, starts_at=fixture.starts_at)
    elif was_void:
        fixture_states.void_for_withdrawal(fixture)
    else:
        fixture_states.walk_over(fixture)
