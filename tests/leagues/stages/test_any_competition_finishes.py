from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.core.exceptions import ValidationError

from leagues.clubs.services import clubs
from leagues.clubs.services.owners import Owner
from leagues.clubs.services.teams import team_of
from leagues.common import fixture_states
from leagues.common.locks import changing
from leagues.competitions.services import corrections, draw, tie_decisions, withdrawals
from leagues.desk.services import agenda
from leagues.models import Entry, Result, Side
from leagues.rules import swiss
from leagues.rules.bracket import FINAL
from leagues.rules.double_elimination import GRAND_FINAL, SECOND_FINAL
from leagues.rules.outcomes import verdict_of
from leagues.stages import progress
from leagues.stages.registry import FORMATS
from tests.support.leagues import competition_of


def random_options(format_, teams, rng):
    groups = rng.randint(1, min(teams // 2, 8))
    qualifiers = rng.randint(1 + (groups == 1), min(teams // groups, 4))
    return {
        "format": format_,
        "venue": "in_person",
        "legs": rng.randint(1, 4) if teams < 6 else 1,
        "tie_legs": rng.choice([1, 2, 3] if teams < 12 else [1, 2]),
        "final_legs": rng.choice([None, 1, 3, 5]),
        "second_final": rng.random() < 0.5,
        "third_place": rng.random() < 0.5,
        "groups": groups,
        "qualifiers": qualifiers,
        "best_of_the_rest": rng.randint(0, min(groups - 1, teams - groups * qualifiers)),
        "swiss_rounds": rng.randint(1, min(swiss.most_rounds(teams), 5)),
        "relegated": rng.randint(0, 1),
        "tiebreaks": rng.choice([["goal_difference"], ["h2h_points", "h2h_again", "lots"], []]),
    }


def random_result(fixture, rng):
    if rng.random() < 0.15:
        result = fixture_states.forfeit(
            fixture, rng.sample(list(Side), rng.randint(1, 2)), "organiser"
        )
    else:
        home, away = rng.sample([0, 1], 2) if fixture.is_decider else rng.choices(range(3), k=2)
        result = Result(
            home_goals=home, away_goals=away, verdict=verdict_of(home, away), source="organiser"
        )
    result.reason = "At random"
    return result


def upset(competition, organiser, rng):
    teams, played = (
        list(competition.entries.active()),
        list(competition.fixtures.exclude(result=None)),
    )
    if teams and rng.random() < 0.4:
        withdrawals.withdraw(rng.choice(teams), organiser, rng.choice(Entry.Fate.values))
    elif played:
        fixture = rng.choice(played)
        with suppress(ValidationError):  # a later match has begun, and is not to be reset
            corrections.set_result(
                fixture, organiser, random_result(fixture, rng), reset=rng.random() < 0.6
            )


def next_step(competition, organiser, rng):
    if pending := list(competition.fixtures.pending()):
        with changing(competition):
            for fixture in pending[: rng.randint(len(pending) // 2 + 1, len(pending))]:
                fixture_states.finish(fixture, random_result(fixture, rng))
            progress.advance(competition)
    elif ties := progress.open_ties(competition):
        tie_decisions.decide(competition, organiser, ties[0], by_lots=False)
    else:
        decision, *_ = agenda.decisions(competition)
        corrections.set_result(decision.about, organiser, random_result(decision.about, rng))


def points_of(competition):
    """Added up here from the stored results, with none of the site's own counting."""
    points = Counter(dict.fromkeys(competition.entries.all(), 0))
    for fixture in competition.fixtures.exclude(result=None):
        for side in Side:
            points[fixture.team(side)] += {side: 3, "draw": 1}.get(fixture.result.verdict, 0)
    for round_ in competition.rounds.filter(bye__fate__in=["", "keep"]):
        points[round_.bye] += 3
    return points


def final_of(competition):
    played = competition.fixtures.exclude(result=None).order_by("leg")
    numbers = [SECOND_FINAL, GRAND_FINAL] if competition.format == "double" else [FINAL]
    return next(filter(None, (list(played.filter(tie=each)) for each in numbers)), None)


def assert_the_title_is_deserved(competition):
    champions = set(competition.entries.filter(final_rank=1))
    stayed = set(competition.entries.active())
    if competition.format in {"league", "swiss"}:
        points = points_of(competition)
        best = {team for team in stayed if points[team] == max(map(points.get, stayed))}
        assert not stayed or (champions and champions <= best)
    elif final := final_of(competition):
        won = Counter(each.team(s) for each in final for s in Side if each.result.verdict == s)
        last = final[-1]
        if last.best_of == 1 or (
            last.result.kind == "forfeit" and last.result.verdict in Side.values
        ):
            assert champions == {last.team(s) for s in Side if last.result.verdict == s} & stayed
        else:
            assert champions == {team for team, _wins in won.most_common(1)} & stayed
    else:  # one half of the bracket sent nobody to the final
        assert champions <= stayed
        assert len(champions) <= 1


@pytest.mark.parametrize(
    "teams",
    [*range(2, 10), *(pytest.param(each, marks=pytest.mark.thorough) for each in range(10, 34))],
)
@pytest.mark.parametrize(
    "format_", [key for key, (_, kinds) in FORMATS.items() if kinds[0].has_calendar]
)
def test_every_format_reaches_a_complete_ranking_whatever_happens(clock, organiser, format_, teams):
    rng = Random(f"{format_} {teams}")
    competition = competition_of(organiser, **random_options(format_, teams, rng))
    Entry.objects.bulk_create(
        team_of(clubs.kept_club(Owner(organiser), f"Club {number}"), competition)
        for number in range(teams)
    )
    draw.publish(competition, organiser, seed=teams)
    upsets = 4
    for _ in range(200):
        if upsets and (competition.status == "finished" or rng.random() < 0.4):
            upset(competition, organiser, rng)
            upsets -= 1
        elif competition.status != "finished":
            next_step(competition, organiser, rng)
        else:
            break
        competition.refresh_from_db()

    assert competition.status == "finished"
    assert not competition.fixtures.pending().exists()
    ranks = sorted(entry.final_rank for entry in competition.entries.all())
    assert all(rank == ranks.index(rank) + 1 or rank == 2 for rank in ranks)  # 2: no champion
    assert len(ranks) == teams
    assert_the_title_is_deserved(competition)
