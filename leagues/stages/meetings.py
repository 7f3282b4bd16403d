"""How many matches a round robin is expected to have, when no draw of ours says so."""

from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.functions import Greatest, Least

from leagues.models import Competition, Fixture


def _by_pair(competition: Competition) -> QuerySet[Any, Any]:
    """Cancelled matches do not stand, so that the organiser can undo one that is there twice."""
    pairs = competition.fixtures.in_tables().order_by()
    return pairs.values(one=Least("home", "away"), other=Greatest("home", "away")).annotate(
        times=Count("pk"), standing=Count("pk", filter=~Q(status=Fixture.Status.VOID))
    )


def are_all_there(competition: Competition, legs: int) -> bool:
    """Every pair meets `legs` times, and as often as any other."""
    met = _by_pair(competition).aggregate(
        pairs=Count("times"), fewest=Min("times", default=0), most=Max("standing", default=0)
    )
    teams = competition.entries.admitted().count()
    everyone_has_met = met["pairs"] == teams * (teams - 1) // 2
    return bool(everyone_has_met and met["fewest"] >= max(legs, met["most"]))


def most_frequent(competition: Competition) -> tuple[frozenset[int], int]:
    for pair in _by_pair(competition).order_by("-standing", "one", "other")[:1]:
        return frozenset((pair["one"], pair["other"])), pair["standing"]
    return frozenset(), 0
