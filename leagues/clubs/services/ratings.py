"""Ratings of clubs and players (openskill), replayed from all the rated results in order.

Nothing is adjusted in place, so a corrected result needs no special treatment.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone
from openskill.models import PlackettLuce, PlackettLuceRating

from canonniers_site.accounts.models import User
from games.engine.cards import Team
from games.models import Game
from leagues.models import Fixture, FixtureTable, Rating, Result, RosterPlace
from leagues.rules.outcomes import Verdict

START = 1500
POINTS_PER_MU = 25
RANKS: dict[str, list[float]] = {Verdict.HOME: [1, 2], Verdict.AWAY: [2, 1], Verdict.DRAW: [1, 1]}


class Contest(NamedTuple):
    sides: Sequence[Sequence[int | None]]
    """The home side, then the away side. None is a stand-in, or a player who has gone."""
    verdict: str
    at: datetime | None = None


def _state() -> dict[str, int]:
    """Ids only grow, so any new, corrected or cancelled result changes this, as a merger does."""
    friendlies = _rated_friendlies().aggregate(friendlies=Count("pk"), games=Sum("pk"))
    return friendlies | Fixture.objects.filter(result__is_rated=True).aggregate(
        count=Count("pk"), ids=Sum("result"), homes=Sum("home__club"), aways=Sum("away__club")
    )


def outdated() -> list[tuple[()]]:
    """One job for them all."""
    return [()] if cache.get("ratings") != _state() else []


def refresh() -> None:
    state = _state()
    rated = Fixture.objects.filter(result__is_rated=True).select_related("result", "home", "away")
    fixtures = list(rated)
    of_one_club = {each for each in fixtures if each.home.club_id == each.away.club_id}
    _store("club", _replay(_between_clubs(each) for each in fixtures if each not in of_one_club))
    contests, now = [*_between_players(fixtures), *_friendlies()], timezone.now()
    _store("user", _replay(sorted(contests, key=lambda each: each.at or now)))
    cache.set("ratings", state, None)


def _rated_friendlies() -> QuerySet[Game]:
    return Game.objects.filter(is_rated=True, status=Game.Status.OVER)


def _friendlies() -> Iterator[Contest]:
    verdicts = {Team.BLANC: Verdict.HOME, Team.VERT: Verdict.AWAY, None: Verdict.DRAW}
    for game in _rated_friendlies().defer("deck").prefetch_related("seats").order_by("pk"):
        sides = [[seat.user_id] for seat in game.seats.all()]
        if all(map(any, sides)):
            yield Contest(sides, verdicts[game.winner], game.finished_at)


def _verdict(fixture: Fixture) -> str:
    assert fixture.result
    return fixture.result.verdict


def _between_clubs(fixture: Fixture) -> Contest:
    return Contest([[fixture.home.club_id], [fixture.away.club_id]], _verdict(fixture))


def _between_players(fixtures: list[Fixture]) -> Iterator[Contest]:
    tables: dict[int, list[FixtureTable]] = {}
    for table in FixtureTable.objects.filter(fixture__result__is_rated=True).in_play():
        tables.setdefault(table.fixture_id, []).append(table)
    with_a_code = set(User.objects.exclude(code="").values_list("pk", flat=True))
    people = defaultdict[int, list[int | None]](list)
    for entry, user in RosterPlace.objects.filter(entry__club=None).values_list("entry", "user"):
        people[entry].append(user)
    for fixture in fixtures:
        as_played = fixture.result is not None and fixture.result.source == Result.Source.TABLE
        contests = [
            Contest(
                [[seat.user_id for seat in seats] for seats in table.line_ups],
                table.verdict if as_played else _verdict(fixture),
            )
            for table in tables.get(fixture.pk, ())
        ] or [Contest([people[fixture.home_id], people[fixture.away_id]], _verdict(fixture))]
        for sides, verdict, _at in contests:
            rated = [[None if each in with_a_code else each for each in side] for side in sides]
            if all(map(any, rated)):
                yield Contest(rated, verdict, fixture.starts_at)


def _replay(contests: Iterable[Contest]) -> dict[int, list[int]]:
    model = PlackettLuce()
    current: dict[int | None, PlackettLuceRating] = {}
    histories: dict[int, list[int]] = {}
    for sides, verdict, _at in contests:
        before = [[current.get(each) or model.rating() for each in side] for side in sides]
        for side, ratings in zip(sides, model.rate(before, ranks=RANKS[verdict]), strict=True):
            for each, rating in zip(side, ratings, strict=True):
                if each is not None:
                    current[each] = rating
                    points = START + round(POINTS_PER_MU * (rating.mu - model.mu))
                    histories.setdefault(each, [START]).append(points)
    return histories


@transaction.atomic
def _store(of: str, histories: dict[int, list[int]]) -> None:
    stored = Rating.objects.exclude(**{of: None})
    known = dict(stored.values_list(of, "history"))
    stored.filter(**{f"{of}__in": known.keys() - histories.keys()}).delete()
    for pk, history in histories.items():
        if known.get(pk) != history:
            figures = {"points": history[-1], "matches": len(history) - 1, "history": history}
            Rating.objects.filter(**{of: pk}).update_or_create(figures, figures | {f"{of}_id": pk})
