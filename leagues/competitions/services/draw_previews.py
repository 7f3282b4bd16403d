"""A draw before it is published: the real one, undone, a page of rounds at a time."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch
from django.utils.crypto import salted_hmac

from canonniers_site.accounts.models import User
from canonniers_site.core import long_writes
from leagues.common.locks import locked, organising, takes_long
from leagues.competitions.services import draw
from leagues.models import Competition, Entry, Fixture, Round

FIXTURES_A_PAGE = 600


class DrawnRound(NamedTuple):
    round: Round
    fixtures: Sequence[Fixture]
    resting: list[Entry]


class DrawPreview(NamedTuple):
    rounds: list[DrawnRound]
    page: Page[Round]
    is_late: bool
    digest: str


class ChangedError(Exception):
    """The draw is no longer the one that was previewed."""


def usual_seed(competition: Competition) -> int:
    """The same at every visit, yet not one that an entrant could work out."""
    drawn = list(competition.stages.values_list("pk", flat=True))
    return int(salted_hmac("draw", f"{competition.pk}:{drawn}").hexdigest()[:7], 16)


def preview(competition: Competition, seed: int, page: int = 1) -> DrawPreview:
    """`competition` is left as the draw made it, so it must be the caller's own copy."""
    teams = list(competition.entries.active())
    size = 2 * FIXTURES_A_PAGE // max(len(teams), 2) + 1
    with long_writes.rehearsal(is_long=takes_long(competition)), locked(competition):
        draw.make(competition, seed, slice((page - 1) * size, page * size))
        if page > 1 and not competition.fixtures.exists():
            draw.make(competition, seed, slice(size))
            page = 1
        rounds = competition.rounds.prefetch_related(
            Prefetch("fixtures", Fixture.objects.for_display())
        )
        shown = Paginator(rounds, size).get_page(page)
        return DrawPreview(
            with_those_resting(((each, list(each.fixtures.all())) for each in shown), teams),
            shown,
            competition.fixtures.filter(status=Fixture.Status.POSTPONED).exists(),
            _digest_of(competition),
        )


def with_those_resting(
    rounds: Iterable[tuple[Round, Sequence[Fixture]]], teams: Sequence[Entry]
) -> list[DrawnRound]:
    drawn = []
    for round_, fixtures in rounds:
        playing = {team for each in fixtures for team in (each.home_id, each.away_id)}
        is_known = playing and (round_.teams_left is None or round_.number == 1)
        drawn.append(
            DrawnRound(
                round_, fixtures, [each for each in teams if is_known and each.pk not in playing]
            )
        )
    return drawn


def publish(competition: Competition, by: User, seed: int, digest: str) -> None:
    with organising(competition, by):
        draw.publish(competition, by, seed)
        if _digest_of(competition) != digest:
            raise ChangedError


def _digest_of(drawn: Competition) -> str:
    """Of all that decides the fixtures."""
    teams = drawn.entries.active().order_by("drawn_as").values_list("pk", "group")
    # As planned: a round whose time has passed starts in a minute, whenever that is.
    sizes = drawn.rounds.values_list("teams_left", flat=True)
    rounds = zip(sizes, drawn.calendar.kick_offs(), strict=False)
    settings = drawn.format, drawn.stage_options, drawn.venue
    return sha256(repr([*teams, *rounds, settings]).encode()).hexdigest()
