"""A result in a sentence that names the clubs, so that it reads the same from either side."""

from django.utils.translation import gettext as _

from leagues.models import Fixture, Result
from leagues.rules.outcomes import Verdict


def in_words(fixture: Fixture, result: Result) -> str:
    if result.verdict == Verdict.BOTH_LOSE:
        return _("Both sides forfeited")
    if result.verdict == Verdict.DRAW:
        return _("%(fixture)s ends in a draw, %(score)s.") % {"fixture": fixture, "score": result}
    teams = [fixture.home, fixture.away]
    winner, loser = teams if result.verdict == Verdict.HOME else teams[::-1]
    facts = {"winner": winner, "loser": loser, "score": result}
    if result.is_penalty:
        return _("%(loser)s loses by penalty, and %(winner)s wins: %(score)s.") % facts
    if result.kind == Result.Kind.FORFEIT:
        return _("%(loser)s forfeits, and %(winner)s wins: %(score)s.") % facts
    if fixture.competition.by_tables:
        return _("%(winner)s beats %(loser)s on tables won. Goals: %(score)s.") % facts
    return _("%(winner)s beats %(loser)s: %(score)s.") % facts
