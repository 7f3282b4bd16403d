"""Round robins, in one group or several."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.functions import Greatest, Least

from leagues.models import Competition, Entry, Fixture, Stage
from leagues.rules.groups import share_out
from leagues.rules.round_robin import line_up, round_robin
from leagues.stages.rounds import add_stage


def draw(
    competition: Competition, teams: Sequence[Entry], groups: int = 1, only: slice = slice(None)
) -> None:
    """With `only`, as in a preview, the other rounds stay empty."""
    schedules = []
    for number, group in enumerate(share_out({team: team.origin for team in teams}, groups)):
        competition.entries.filter(pk__in=[team.pk for team in group]).update(group=number)
        order = line_up({team: team.origin for team in group})
        schedules.append(
            [
                [(order[home], order[away]) for home, away in pairs]
                for pairs in round_robin(len(group), competition.legs)
            ]
        )
    rounds = add_stage(competition, Stage.Kind.LEAGUE, [{}] * max(map(len, schedules)))
    for index, round_ in list(enumerate(rounds))[only]:
        pairs = (
            pair for schedule in schedules if index < len(schedule) for pair in schedule[index]
        )
        Fixture.objects.bulk_create(Fixture.planned(competition, round_, *pair) for pair in pairs)


def is_over(competition: Competition, stage: Stage) -> bool:
    pending = competition.fixtures.filter(round__stage=stage).pending()
    return not pending.exists() and _has_all_its_fixtures(competition, stage)


def lacks_fixtures(competition: Competition) -> bool:
    imported = competition.stages.filter(imported=True).first()
    return imported is not None and not _has_all_its_fixtures(competition, imported)


def _has_all_its_fixtures(competition: Competition, stage: Stage) -> bool:
    """A file of the results so far is no whole season, although all its matches are played."""
    if not stage.imported:
        return True
    return is_a_whole_season(
        competition, meetings_in(competition), competition.entries.admitted().count()
    )


class Meetings(NamedTuple):
    pairs: int
    fewest: int
    most: int
    """Cancelled matches aside, so that the organiser can undo one that is there twice."""


def is_a_whole_season(competition: Competition, meetings: Meetings, teams: int) -> bool:
    everyone_has_met = meetings.pairs == teams * (teams - 1) // 2
    return everyone_has_met and meetings.fewest >= max(competition.legs, meetings.most)


def _by_pair(competition: Competition) -> QuerySet[Any, Any]:
    pairs = competition.fixtures.in_tables().order_by()
    return pairs.values(one=Least("home", "away"), other=Greatest("home", "away")).annotate(
        times=Count("pk"), standing=Count("pk", filter=~Q(status=Fixture.Status.VOID))
    )


def meetings_in(competition: Competition) -> Meetings:
    figures = _by_pair(competition).aggregate(
        pairs=Count("times"), fewest=Min("times", default=0), most=Max("standing", default=0)
    )
    return Meetings(**figures)


def most_frequent_meeting(competition: Competition) -> tuple[frozenset[int], int]:
    for pair in _by_pair(competition).order_by("-standing", "one", "other")[:1]:
        return frozenset((pair["one"], pair["other"])), pair["standing"]
    return frozenset(), 0
