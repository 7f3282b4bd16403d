from collections.abc import Iterable

from leagues.models import Fixture, FixtureTable, Scoresheet, Side, Venue


def with_live_scores(fixtures: Iterable[Fixture]) -> list[Fixture]:
    """The fixtures, with `live_score` set on those in progress, in a fixed number of queries."""
    listed = list(fixtures)
    playing = {each.pk: each for each in listed if each.status == Fixture.Status.PLAYING}
    # Django builds a query even for an empty list, which takes longer than running most others.
    for table in _tables_of(playing) if playing else ():
        fixture, score = playing[table.fixture_id], table.score
        home, away = fixture.live_score or (0, 0)
        fixture.live_score = home + score[0], away + score[1]
        fixture.table_scores += (score,)
    noted = {
        each.pk: each for each in listed if each.venue == Venue.IN_PERSON and not each.result_id
    }
    sheets = Scoresheet.objects.filter(fixture__in=noted).prefetch_related("goals") if noted else ()
    for sheet in sheets:
        fixture = noted[sheet.fixture_id]
        fixture.live_score, fixture.table_scores = sheet.score, sheet.table_scores
        if sheet.no_show:
            goals = fixture.competition.forfeit_goals
            fixture.live_score = (goals, 0) if sheet.side == Side.HOME else (0, goals)
    return listed


def _tables_of(fixtures: Iterable[int]) -> Iterable[FixtureTable]:
    tables = FixtureTable.objects.filter(fixture__in=fixtures).with_scores()
    return tables.only("fixture", "game__blanc_goals", "game__vert_goals")
