"""Showing what a change would do, by making it and rolling it back."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from leagues.common.locks import takes_long
from leagues.common.permissions import may_organise
from leagues.competitions.services import seasons
from leagues.models import Competition, Fixture, Result
from leagues.stages.formats import Format
from leagues.stages.table_rows import Row, Standings
from leagues.standings import standings


@dataclass
class Preview:
    rows: list[tuple[Row, Row]]
    """Before and after, for each team whose line in the table changes."""
    matches_lost: list[str]
    matches_made: list[str]
    winners: tuple[str, str]
    warnings: list[str]
    can_mend_next_season: bool
    draws_lots: bool
    """Then the real outcome may be another than the one shown."""
    digest: str = ""
    """Of all that it shows."""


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
    keep_if: Callable[[Preview], bool] = lambda preview: False,
    *,
    is_long: bool = False,
) -> Preview:
    """The change is kept only if `keep_if` accepts its preview, so nothing unseen is applied."""
    if not (is_long or takes_long(competition)):
        return _try(competition, by, change, keep_if, transaction.atomic())
    preview = _try(
        competition, by, change, lambda preview: False, long_writes.rehearsal(is_long=True)
    )
    if not keep_if(preview):
        return preview
    return _try(competition, by, change, keep_if, long_writes.atomic(is_long=True))


def _try(
    competition: Competition,
    by: User,
    change: Callable[[], object],
    keep_if: Callable[[Preview], bool],
    atomic: AbstractContextManager[None],
) -> Preview:
    competition.refresh_from_db()
    old, version = _state(competition, standings.of), competition.version
    rulings = competition.rulings.filter(by_lots=True).count()
    last_fixture = competition.fixtures.aggregate(last=Max("pk"))["last"] or 0
    under_way = list(competition.fixtures.begun().filter(result=None).values_list("pk", flat=True))
    with atomic:
        change()
        competition.refresh_from_db()
        new, moves = _state(competition, standings.compute), seasons.misplaced(competition)
        pairs = [(old.rows[team], row) for team, row in new.rows.items() if team in old.rows]
        preview = Preview(
            rows=[
                (before, after) for before, after in pairs if _figures(before) != _figures(after)
            ],
            matches_lost=[name for key, name in old.matches.items() if key not in new.matches],
            matches_made=[name for key, name in new.matches.items() if key not in old.matches],
            winners=(old.winners, new.winners),
            warnings=[
                *_about_the_calendar(competition, old, new),
                *_about_forfeits(competition, last_fixture),
                *_about_play_cut_short(competition, under_way),
                *_about_next_season(competition, moves, by),
            ],
            can_mend_next_season=seasons.can_mend(moves, by),
            draws_lots=competition.rulings.filter(by_lots=True).count() > rulings,
        )
        preview.digest = sha256(
            repr(version if preview.draws_lots else preview).encode()
        ).hexdigest()
        transaction.set_rollback(not keep_if(preview))
    competition.refresh_from_db()
    return preview


def _figures(row: Row) -> tuple[object, ...]:
    return row.rank, row.tally.points, row.tally.played, row.tally.goal_difference, row.zone


def _state(competition: Competition, table: Callable[[Competition], Standings]) -> _State:
    ties = competition.fixtures.exclude(tie=None).exclude(status=Fixture.Status.VOID).for_display()
    winners = competition.entries.filter(final_rank=1)
    format_ = Format(competition)
    return _State(
        {row.team.id: row for row in table(competition).rows} if format_.has_table else {},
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
