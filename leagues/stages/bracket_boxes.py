from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.common import scores
from leagues.models import Entry, Fixture
from leagues.rules.bracket import Open, Slot, Tie
from leagues.stages.bracket import Bracket


class Contender(NamedTuple):
    entry: Entry | None
    placeholder: str
    goals: list[tuple[Fixture, int | str]]
    won: bool


class Box(NamedTuple):
    contenders: list[Contender]
    next_fixture: Fixture | None


def by_round(bracket: Bracket, numbers: Iterable[int]) -> dict[str, list[Box]]:
    scores.with_live_scores(each for tie in bracket.fixtures.values() for each in tie)
    teams = bracket.competition.entries.in_bulk()
    rounds: dict[str, list[Box]] = {}
    for number in numbers:
        tie, name, fixtures = (
            bracket.ties[number],
            bracket.name_of(number),
            bracket.fixtures[number],
        )
        contenders = [_contender(tie, slot, teams, fixtures) for slot in (tie.first, tie.second)]
        shown = next(
            (each for each in fixtures if each.result is None), fixtures[-1] if fixtures else None
        )
        rounds.setdefault(name, []).append(Box(contenders, shown))
    return rounds


def _contender(tie: Tie, slot: Slot, teams: dict[int, Entry], fixtures: list[Fixture]) -> Contender:
    if isinstance(slot, Open):
        return Contender(None, _("To be decided") if slot is Open.NOT_YET else _("Bye"), [], False)
    goals: list[tuple[Fixture, int | str]] = []
    for fixture in fixtures:
        result = fixture.result
        score = (result.home_goals, result.away_goals) if result else fixture.live_score
        goals.append((fixture, score[fixture.away_id == slot] if score else "–"))
    return Contender(teams[slot], "", goals, tie.winner == slot)
