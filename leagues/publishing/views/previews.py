"""The pictures that go with links to a fixture, a competition and a club."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.presentation import link_picture
from games.presentation.crests import Crest
from leagues.common.lookups import club_at, competition_at, fixture_at
from leagues.common.scores import with_live_scores
from leagues.stages.formats import Format
from leagues.stages.table_rows import TeamLabel
from leagues.standings import standings

LEADERS = 3


def _crest(team: TeamLabel) -> Crest:
    return Crest(team.crest_key, team.main_colour, team.second_colour, team.crest)


@require_safe
def of_fixture(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    (fixture,) = with_live_scores([fixture_at(slug, pk)])
    result = fixture.result
    score = (result.home_goals, result.away_goals) if result else fixture.live_score
    crests = (_crest(TeamLabel.of(team)) for team in (fixture.home, fixture.away))
    return link_picture.response(tuple(crests), score)


@require_safe
def of_competition(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    if competition.is_drawn and Format(competition).has_table:
        teams = [row.team for row in standings.of(competition).rows[:LEADERS]]
    else:
        teams = list(map(TeamLabel.of, competition.entries.active()[:LEADERS]))
    return link_picture.response(tuple(map(_crest, teams)) or link_picture.WHITES_AND_GREENS)


@require_safe
def of_club(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(request, slug)
    crest = Crest(club.slug, club.main_colour, club.second_colour, str(club.crest))
    return link_picture.response((crest,))
