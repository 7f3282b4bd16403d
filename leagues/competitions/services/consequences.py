"""What a ruling would do to the table, the bracket and next season."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.common import clashes, previews
from leagues.common.permissions import may_organise
from leagues.common.previews import Attempt
from leagues.competitions.services import seasons
from leagues.models import Competition, Fixture, Result
from leagues.stages.formats import Format
from leagues.stages.table_rows import Row, Standings
from leagues.standings import standings


@dataclass
class Consequences:
    rows: list[tuple[Row, Row]]
    """Before and after, for each team whose line in the table changes."""
    matches_lost: list[str]
    matches_made: list[str]
    winners: tuple[str, str]
    warnings: list[str]
    can_mend_next_season: bool
    draws_lots: bool
    """Then the real outcome may be another than the one shown."""


class _State(NamedTuple):
    rows: dict[int, Row]
    matches: dict[int, str]
    winners: str
    status: str
    snapshots: list[object]


def what_if(
    competition: Competition,
    by: User,
    change: Callable[[], object],
    answers: object = None,
    confirmed: str = "",
    *,
    is_long: bool = False,
) -> Attempt[Consequences]:
    """`answers` are the form's, which a confirmation agrees to as well."""
    competition.refresh_from_db()
    old, version = _state(competition, standings.of), competition.version
    lots = competition.rulings.filter(by_lots=True)
    lots_drawn = lots.count()
    last_fixture = competition.fixtures.aggregate(last=Max("pk"))["last"] or 0
    under_way = list(competition.fixtures.begun().filter(result=None).values_list("pk", flat=True))

    times = _times_to_come(competition)

    def change_and_compare() -> tuple[Consequences, object]:
        change()
        competition.refresh_from_db()
        new, moves = _state(competition, standings.compute), seasons.misplaced(competition)
        pairs = [(old.rows[team], row) for team, row in new.rows.items() if team in old.rows]
        found = Consequences(
            rows=[(was, now) for was, now in pairs if _figures(was) != _figures(now)],
            matches_lost=[name for key, name in old.matches.items() if key not in new.matches],
            matches_made=[name for key, name in new.matches.items() if key not in old.matches],
            winners=(old.winners, new.winners),
            warnings=[
                *_about_the_calendar(competition, old, new),
                *_about_clashes(competition, times),
                *_about_forfeits(competition, last_fixture),
                *_about_play_cut_short(competition, under_way),
                *_about_next_season(competition, moves, by),
            ],
            can_mend_next_season=seasons.can_mend(moves, by),
            draws_lots=lots.count() > lots_drawn,
        )
        return found, (answers, version if found.draws_lots else found)

    tried = previews.attempt(competition, change_and_compare, confirmed, is_long=is_long)
    competition.refresh_from_db()
    return tried


def _figures(row: Row) -> tuple[object, ...]:
    return row.rank, row.tally.points, row.tally.played, row.tally.goal_difference, row.zone


def _state(competition: Competition, table: Callable[[Competition], Standings]) -> _State:
    ties = competition.fixtures.exclude(tie=None).exclude(status=Fixture.Status.VOID).for_display()
    winners = competition.entries.filter(final_rank=1)
    format_ = Format(competition)
    return _State(
        {row.team.id: row for row in table(competition).rows} if format_.has_standings else {},
        {fixture.pk: f"{fixture.occasion}, {fixture}" for fixture in ties},
        ", ".join(map(str, winners)),
        competition.status,
        [stage.snapshot() for stage in format_.stages],
    )


def _about_the_calendar(competition: Competition, old: _State, new: _State) -> list[str]:
    stages = zip(Format(competition).stages, old.snapshots, strict=True)
    warnings = [each for stage, before in stages for each in stage.warnings_since(before)]
    if new.status == Competition.Status.FINISHED and old.status != new.status:
        warnings.append(_("This ends the competition."))
    return warnings


def _times_to_come(competition: Competition) -> set[tuple[Any, ...]]:
    coming = competition.fixtures.filter(
        status=Fixture.Status.SCHEDULED, starts_at__gt=timezone.now()
    )
    return set(coming.order_by().values_list("pk", "starts_at", "venue"))


def _about_clashes(competition: Competition, old_times: set[tuple[Any, ...]]) -> list[str]:
    newly_timed = sorted(pk for pk, *_time in _times_to_come(competition) - old_times)
    fixtures = competition.fixtures.filter(pk__in=newly_timed[: clashes.MOST_CHECKED])
    return clashes.warnings(list(fixtures.for_display()))


def _about_forfeits(competition: Competition, last_fixture: int) -> list[str]:
    made = competition.fixtures.filter(pk__gt=last_fixture, result__source=Result.Source.WITHDRAWAL)
    text = _("%(fixture)s will be a forfeit, since a team has withdrawn.")
    return [text % {"fixture": fixture} for fixture in made.for_display()]


def _about_play_cut_short(competition: Competition, under_way: list[int]) -> list[str]:
    cut_short = competition.fixtures.filter(pk__in=under_way, before_withdrawal__isnull=False)
    text = _("%(fixture)s has begun. Its goals will be lost, even if the team is brought back.")
    return [text % {"fixture": fixture} for fixture in cut_short.for_display()]


def _about_next_season(competition: Competition, moves: list[seasons.Move], by: User) -> list[str]:
    if not Competition.objects.filter(previous_season=competition).exists():
        return []
    misplaced = _("Next season, %(team)s is in %(old)s, but now belongs in %(new)s.")
    return [
        _("Next season already exists, and was made from the old results."),
        *(
            misplaced % {"team": entry, "old": entry.competition, "new": to}
            for entry, to in moves
            if may_organise(by, to) and may_organise(by, entry.competition)
        ),
    ]
