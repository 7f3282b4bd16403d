"""Round robins, in one group or several."""

from collections import Counter
from collections.abc import Sequence

from leagues.models import Competition, Entry, Fixture, Stage
from leagues.rules.groups import share_out
from leagues.rules.round_robin import line_up, round_robin
from leagues.services.formats.rounds import add_stage


def draw(competition: Competition, teams: Sequence[Entry], groups: int = 1) -> None:
    schedules = []
    for number, group in enumerate(share_out({team: team.club_id for team in teams}, groups)):
        competition.entries.filter(pk__in=[team.pk for team in group]).update(group=number)
        order = line_up({team: team.club_id for team in group})
        schedules.append(
            [
                [(order[home], order[away]) for home, away in pairs]
                for pairs in round_robin(len(group), competition.legs)
            ]
        )
    rounds = add_stage(competition, Stage.Kind.LEAGUE, [{}] * max(map(len, schedules)))
    Fixture.objects.bulk_create(
        Fixture.planned(competition, round_, home, away)
        for schedule in schedules
        for round_, pairs in zip(rounds, schedule, strict=False)
        for home, away in pairs
    )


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
    meetings = Counter(map(frozenset, competition.fixtures.values_list("home", "away")))
    teams = competition.entries.admitted().count()
    everyone_has_met = len(meetings) == teams * (teams - 1) // 2
    _pair, most = most_frequent_meeting(competition)
    return everyone_has_met and min(meetings.values(), default=0) >= max(competition.legs, most)


def most_frequent_meeting(competition: Competition) -> tuple[frozenset[int], int]:
    """Cancelled matches aside, so that the organiser can undo one that is there twice."""
    standing = competition.fixtures.exclude(status=Fixture.Status.VOID)
    meetings = Counter(map(frozenset, standing.values_list("home", "away")))
    return max(meetings.items(), key=lambda item: item[1], default=(frozenset(), 0))
