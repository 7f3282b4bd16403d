"""The end of a season: what is already certain, and the chances of the rest."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from leagues.rules.outcomes import Outcome, Scoring, verdict_of
from leagues.rules.standings import Rulebook, standings
from leagues.rules.tally import tally

Pairing = tuple[int, int]

USUAL_GOALS = 3.0
# Cards are mostly luck, so a team's record is weighed against this many average matches.
AVERAGE_MATCHES = 10


def possible_places(
    points: Mapping[int, int], remaining: Sequence[Pairing], scoring: Scoring
) -> dict[int, range]:
    """Places that cover every outcome, forfeits included, with any tie going either way."""
    left = Counter(team for pairing in remaining for team in pairing)
    least = {team: points[team] + left[team] * min(scoring) for team in points}
    most = {team: points[team] + left[team] * max(scoring) for team in points}
    return {
        team: range(
            1 + sum(least[other] > most[team] for other in points),
            1 + sum(most[other] >= least[team] for other in points),
        )
        for team in points
    }


def simulate(
    teams: Sequence[int],
    outcomes: Sequence[Outcome],
    remaining: Sequence[Pairing],
    rulebook: Rulebook,
    seasons: int,
    seed: int,
) -> dict[int, list[float]]:
    """Each team's chance of each place, from playing the remaining fixtures `seasons` times."""
    rng = Random(seed)
    attack, defence, usual = _strengths(teams, outcomes)
    finishes = {team: [0] * len(teams) for team in teams}
    for _ in range(seasons):
        played = list(outcomes)
        for home, away in remaining:
            goals = (
                _poisson(usual * attack[home] * defence[away], rng),
                _poisson(usual * attack[away] * defence[home], rng),
            )
            played.append(Outcome(home, away, *goals, verdict_of(*goals)))
        # Shuffled, so that a tie which nothing breaks favours nobody.
        for index, place in enumerate(
            standings(rng.sample(teams, len(teams)), played, rulebook).places
        ):
            finishes[place.team][index] += 1
    return {team: [count / seasons for count in counts] for team, counts in finishes.items()}


def _strengths(
    teams: Sequence[int], outcomes: Sequence[Outcome]
) -> tuple[dict[int, float], dict[int, float], float]:
    played = [each for each in outcomes if not each.forfeit]
    goals = sum(each.home_goals + each.away_goals for each in played)
    usual = (goals + 2 * USUAL_GOALS) / (2 * len(played) + 2)
    tallies = tally(teams, played, Scoring())

    def relative(goals: int, matches: int) -> float:
        return (goals / usual + AVERAGE_MATCHES) / (matches + AVERAGE_MATCHES)

    return (
        {team: relative(each.goals_for, each.played) for team, each in tallies.items()},
        {team: relative(each.goals_against, each.played) for team, each in tallies.items()},
        usual,
    )


def _poisson(mean: float, rng: Random) -> int:
    count, product, floor = 0, rng.random(), math.exp(-mean)
    while product > floor:
        count, product = count + 1, product * rng.random()
    return count
