"""A competition's scorers. A person is one line, whichever clubs they scored for."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Case, Count, Max, QuerySet, When

from leagues.models import Competition, Entry, GoalPile, Member, Registration, Side


@dataclass
class Scorer:
    member: Member
    goals: int = 0
    teams: list[Entry] = field(default_factory=list)
    """In the order in which they last scored for each."""
    person: int | None = None
    """In the federation's register."""

    def __str__(self) -> str:
        return str(self.member)


def top_scorers(competition: Competition) -> list[Scorer]:
    piles = GoalPile.objects.filter(result__stands_for__competition=competition).exclude(
        scorer=None
    )
    team = Case(When(side=Side.HOME, then="result__fixture__home"), default="result__fixture__away")
    by_team: QuerySet[Any, Any] = piles.annotate(team=team).values_list("scorer", "team")
    counts = by_team.annotate(goals=Count("pk"), last=Max("result__fixture__round__number"))
    members = Member.objects.filter(pk__in=piles.values("scorer")).in_bulk()
    registered = Registration.objects.filter(member__in=piles.values("scorer"))
    if competition.federation_id:  # one that has left its federation keeps what that knew
        registered = registered.filter(federation=competition.federation_id)
    people = dict(registered.values_list("member", "person"))
    teams = competition.entries.in_bulk()
    scorers: dict[object, Scorer] = {}
    for pk, entry, goals, _last in counts.order_by("last", "scorer"):
        member, person = members.get(pk), people.get(pk)
        if member is None:  # a first goal, recorded between two of these queries
            continue
        who = ("person", person) if person else member.user_id or member
        scorer = scorers.setdefault(who, Scorer(member, person=person))
        scorer.member, scorer.goals = member, scorer.goals + goals
        scorer.teams = [*(each for each in scorer.teams if each.pk != entry), teams[entry]]
    return sorted(scorers.values(), key=lambda s: (-s.goals, s.member.name, s.member.pk))
