from collections.abc import Iterable

from leagues.models import Fixture, Table


def with_live_scores(fixtures: Iterable[Fixture]) -> list[Fixture]:
    """The fixtures, with `live_score` set on those in progress, in a fixed number of queries."""
    listed = list(fixtures)
    playing = {each.pk: each for each in listed if each.status == Fixture.Status.PLAYING}
    for table in Table.objects.filter(fixture__in=playing).in_play():
        fixture = playing[table.fixture_id]
        home, away = fixture.live_score or (0, 0)
        fixture.live_score = home + table.score[0], away + table.score[1]
    return listed
