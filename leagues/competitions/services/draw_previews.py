"""A draw before it is published: the real one, undone, a page of rounds at a time."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch
from django.utils.crypto import salted_hmac

from canonniers_site.accounts.models import User
from leagues.common import clashes, previews
from leagues.common.locks import locked
from leagues.common.previews import Attempt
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
    clashes: list[str]


def usual_seed(competition: Competition) -> int:
    """The same at every visit, yet not one that an entrant could work out."""
    drawn = list(competition.stages.values_list("pk", flat=True))
    return int(salted_hmac("draw", f"{competition.pk}:{drawn}").hexdigest()[:7], 16)


def preview(competition: Competition, seed: int, page: int = 1) -> Attempt[DrawPreview]:
    """`competition` is left as the draw made it, so it must be the caller's own copy."""
    teams = list(competition.entries.active())
    size = 2 * FIXTURES_A_PAGE // max(len(teams), 2) + 1

    def draw_a_page(number: int) -> tuple[DrawPreview, object]:
        with locked(competition):
            draw.make(competition, seed, slice((number - 1) * size, number * size))
        if number > 1 and not competition.fixtures.exists():
            return draw_a_page(1)
        fixtures = Prefetch("fixtures", Fixture.objects.for_display())
        shown = Paginator(competition.rounds.prefetch_related(fixtures), size).get_page(number)
        rounds = with_those_resting(((each, list(each.fixtures.all())) for each in shown), teams)
        is_late = competition.fixtures.filter(status=Fixture.Status.POSTPONED).exists()
        clashing = clashes.warnings(list(competition.fixtures.unplayed().for_display()))
        return DrawPreview(rounds, shown, is_late, clashing), _facts_of(competition)

    return previews.attempt(competition, partial(draw_a_page, page))


def publish(competition: Competition, by: User, seed: int, confirmed: str) -> bool:
    """Says whether it was still the draw that was previewed."""

    def draw_it_all() -> tuple[None, object]:
        draw.publish(competition, by, seed)
        return None, _facts_of(competition)

    return previews.attempt(competition, draw_it_all, confirmed).is_kept


def _facts_of(drawn: Competition) -> object:
    """All that decides the fixtures."""
    teams = drawn.entries.active().order_by("drawn_as").values_list("pk", "group")
    # As planned: a round whose time has passed starts in a minute, whenever that is.
    sizes = drawn.rounds.values_list("teams_left", flat=True)
    rounds = zip(sizes, drawn.calendar.kick_offs(), strict=False)
    return [*teams, *rounds, drawn.format, drawn.stage_options, drawn.venue]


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
