from collections.abc import Iterable

from leagues.models import Fixture, Scoresheet, Table, Venue


def with_live_scores(fixtures: Iterable[Fixture]) -> list[Fixture]:
    """The fixtures, with `live_score` set on those in progress, in a fixed number of queries."""
    listed = list(fixtures)
    playing = {each.pk: each for each in listed if each.status == Fixture.Status.PLAYING}
    for table in Table.objects.filter(fixture__in=playing).in_play():
        fixture = playing[table.fixture_id]
        home, away = fixture.live_score or (0, 0)
        fixture.live_score = home + table.score[0], away + table.score[1]
        fixture.table_scores += (table.score,)
    noted = {
        each.pk: each for each in listed if each.venue == Venue.IN_PERSON and not each.result_id
    }
    for sheet in Scoresheet.objects.filter(fixture__in=noted).prefetch_related("goals"):
        noted[sheet.fixture_id].live_score = sheet.score
    return listed
