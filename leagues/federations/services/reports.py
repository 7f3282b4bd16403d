"""A federation's season, for its general meeting."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Min, QuerySet
from django.utils import timezone

from canonniers_site.accounts.models import User
from leagues.common.permissions import may_find
from leagues.competitions.services import seasons
from leagues.models import Competition, Entry, Federation
from leagues.stages.formats import Format
from leagues.stages.table_rows import LeagueTable
from leagues.standings import standings
from leagues.standings.scorers import Scorer, top_scorers

SCORERS = 5


def drawn_in(federation: Federation, reader: User | None) -> QuerySet[Competition]:
    theirs = may_find.among(reader, federation.competitions.filter(is_being_written=False))
    return theirs.exclude(status=Competition.Status.ENTRIES)


def by_season(federation: Federation, reader: User | None) -> dict[int, list[Competition]]:
    """By the year in which the season began, the latest first. A first match places each."""
    found = defaultdict[int, list[Competition]](list)
    dated = drawn_in(federation, reader).annotate(began_at=Min("fixtures__starts_at"))
    for each in dated.order_by("name_key", "pk"):
        day: date = (
            timezone.localdate(each.began_at, each.zone) if each.began_at else each.first_date
        )
        found[day.year - (day.month < federation.first_month)].append(each)
    return dict(sorted(found.items(), reverse=True))


def name_of(federation: Federation, year: int) -> str:
    return str(year) if federation.first_month == 1 else f"{year}–{(year + 1) % 100:02}"


@dataclass
class Chapter:
    """One competition's part of the report."""

    competition: Competition

    @cached_property
    def format(self) -> Format:
        return Format(self.competition)

    @cached_property
    def teams(self) -> list[Entry]:
        return list(self.competition.entries.admitted().prefetch_related("roster__member"))

    @property
    def winners(self) -> list[Entry]:
        return [each for each in self.teams if each.final_rank == 1]

    @property
    def tables(self) -> list[LeagueTable]:
        return standings.of(self.competition).tables if self.format.has_standings else []

    @property
    def scorers(self) -> list[Scorer]:
        """With all who are level with the last."""
        scorers = top_scorers(self.competition) if self.format.has_scorers else []
        return [each for each in scorers if each.goals >= scorers[:SCORERS][-1].goals]

    @cached_property
    def exchange(self) -> seasons.Exchange | None:
        is_over = self.competition.status == Competition.Status.FINISHED
        return seasons.exchange_of(self.competition) if is_over else None
