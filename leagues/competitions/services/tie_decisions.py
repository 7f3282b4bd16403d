from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.common import log
from leagues.common.locks import organising
from leagues.common.log import NO_REASON, Reason
from leagues.models import Competition, Ruling
from leagues.stages import progress, zones
from leagues.stages.formats import Format
from leagues.stages.table_rows import levels
from leagues.standings import standings


def level_teams(competition: Competition) -> list[list[int]]:
    """The ties that hold the competition up or, once it is over, any that remain in its table."""
    if competition.status != Competition.Status.FINISHED or not Format(competition).ends_in_a_table:
        return progress.open_ties(competition)
    return [level for level in levels(standings.compute(competition).rows) if len(level) > 1]


def places_at_stake(competition: Competition, level: list[int]) -> list[tuple[int, str]]:
    """The rank and zone of each. Teams of different groups are only numbered among themselves."""
    for table in standings.of(competition).tables:
        rows = [row for row in table.rows if row.team.id in level]
        if len(rows) == len(level):
            zone_of = zones.by_place(table.rows, Format(competition).first.lines(table.rows))
            return [(rank, zone_of[row.team.id]) for rank, row in enumerate(rows, rows[0].rank)]
    return [(rank, "") for rank in range(1, len(level) + 1)]


def decide(
    competition: Competition,
    by: User,
    order: list[int],
    *,
    by_lots: bool,
    reason: Reason = NO_REASON,
) -> None:
    with organising(competition, by):
        if sorted(order) not in map(sorted, level_teams(competition)):
            raise ValidationError(_("These teams are no longer level."))
        progress.record_ruling(competition, order, by, by_lots=by_lots, reason=reason)
        progress.advance(competition)


def in_words(competition: Competition) -> list[tuple[Ruling, str]]:
    """Each recorded order, the latest first."""
    rulings = list(competition.rulings.all())
    teams = competition.entries.active().in_bulk() if rulings else {}
    return [
        (
            each,
            ", ".join(
                f"{n}. {teams[team]}" for n, team in enumerate(filter(teams.get, each.order), 1)
            ),
        )
        for each in rulings
    ]


def take_back(competition: Competition, by: User, ruling_id: int) -> None:
    with organising(competition, by):
        order = next((words for each, words in in_words(competition) if each.pk == ruling_id), None)
        if order is None:
            raise ValidationError(_("This decision has already been taken back."))
        competition.rulings.filter(pk=ruling_id).delete()
        log.write(competition, "tie_reopened", by, order=order)
        progress.advance(competition)
