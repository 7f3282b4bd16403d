"""A league's run-in: estimates that Celery refreshes, and certainties worked out on the spot."""

from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from django.db import IntegrityError
from django.db.models import F

from canonniers_site.core import child_process
from canonniers_site.live.channels import announce
from leagues.models import Competition, Forecast
from leagues.rules import run_in
from leagues.stages import formats
from leagues.stages.formats import Format
from leagues.stages.table_rows import TeamLabel
from leagues.stages.tables import outcomes_of, rulebook_of
from leagues.stages.zones import staying_up
from leagues.standings import standings

MOST_TEAMS = 40
SEASONS = 2000
MOST_MATCHES_SIMULATED = 1_000_000


class Prospect(NamedTuple):
    team: TeamLabel
    chances: dict[str, float] | None
    """Of the title, promotion and relegation. None until Celery has simulated the latest result."""
    certain: str
    possible: set[str]


def _is_forecast(competition: Competition) -> bool:
    is_running = competition.status == Competition.Status.RUNNING
    return is_running and Format(competition).first.can_be_forecast


def _remaining(competition: Competition) -> list[run_in.Pairing]:
    """Nothing where the league is too large, or where its calendar may not be all there."""
    if not _is_forecast(competition) or competition.entries.admitted().count() > MOST_TEAMS:
        return []
    if Format(competition).first.lacks_fixtures:
        return []
    return list(competition.fixtures.in_tables().pending().values_list("home", "away"))


def outdated() -> list[tuple[int]]:
    leagues = Competition.objects.filter(
        format__in=formats.beginning_with(lambda kind: kind.can_be_forecast),
        status=Competition.Status.RUNNING,
    )
    changed = leagues.exclude(forecast__version=F("version")).exclude(is_being_written=True)
    return list(changed.values_list("pk"))


def _basis(competition: Competition, remaining: list[run_in.Pairing]) -> str:
    """What a forecast depends on, which is less than what changes the competition's version."""
    rows = standings.of(competition).rows if remaining else []
    tallies = [(row.rank, row.team.id, row.team.withdrawn, row.tally) for row in rows]
    facts = tallies, remaining, competition.scoring, competition.tiebreaks
    return sha256(repr(facts).encode()).hexdigest()


def refresh(competition_id: int) -> None:
    competition = Competition.objects.filter(pk=competition_id).first()
    if competition is None:
        return
    remaining = _remaining(competition)
    basis = _basis(competition, remaining)
    if Forecast.objects.filter(competition=competition, basis=basis).update(
        version=competition.version
    ):
        return
    chances = {}
    if remaining and any(row.tally.played for row in standings.of(competition).rows):
        teams = list(competition.entries.active().values_list("pk", flat=True))
        outcomes, rulebook = outcomes_of(Format(competition).first), rulebook_of(competition)
        seasons = min(SEASONS, MOST_MATCHES_SIMULATED // (len(outcomes) + len(remaining)) + 1)
        chances = child_process.compute(
            run_in.simulate, teams, outcomes, remaining, rulebook, seasons, 0
        )
    figures = {"version": competition.version, "basis": basis, "chances": chances}
    with suppress(IntegrityError):  # it has been deleted meanwhile
        Forecast.objects.update_or_create(figures, competition=competition)
    announce(competition.channel)


def prospects(competition: Competition) -> list[Prospect]:
    if not _is_forecast(competition):
        return []
    basis, places = standings.cached(competition, "places", lambda: _possible_places(competition))
    if not places:
        return []
    forecast = Forecast.objects.filter(competition=competition, basis=basis).first()
    rows = standings.of(competition).rows
    safe = staying_up(competition, rows)
    zones = {
        "title": range(1, 2),
        "promotion": range(1, competition.promoted + 1),
        "relegation": range(safe + 1, len(rows) + 1),
    }
    found = []
    for team in (row.team for row in rows if row.team.id in places):
        reach, by_place = (
            set(places[team.id]),
            forecast.chances.get(str(team.id)) if forecast else None,
        )
        possible = {name for name, zone in zones.items() if reach & set(zone)}
        certain = next((name for name, zone in zones.items() if reach <= set(zone)), "")
        if not certain and competition.relegated and "relegation" not in possible:
            certain = "safe"
        chances = (
            {name: sum(by_place[zone.start - 1 : zone.stop - 1]) for name, zone in zones.items()}
            if by_place
            else None
        )
        found.append(Prospect(team, chances, certain, possible))
    return found


def _possible_places(competition: Competition) -> tuple[str, dict[int, range]]:
    remaining = _remaining(competition)
    if not remaining:
        return "", {}
    rows = [row for row in standings.of(competition).rows if not row.team.withdrawn]
    if not any(row.tally.played for row in rows):
        return "", {}
    points = {row.team.id: row.tally.points for row in rows}
    places = run_in.possible_places(points, remaining, competition.scoring)
    return _basis(competition, remaining), places
