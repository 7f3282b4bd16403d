"""Telling the players of a match over days what it needs from them."""

from django.utils import translation

from canonniers_site.notifications import services
from canonniers_site.notifications.models import Kind, Notice
from games.engine.cards import Team
from games.models import Game, Seat


def call(game: Game, seats: list[Seat], awaited: Seat | None) -> None:
    """A match has one "your turn" at most, which goes once it is answered."""
    occasion, url = f"{game.key}:{game.version}", game.get_absolute_url()
    theirs = Notice.objects.filter(user__in=_accounts(seats), kind=Kind.TURN, url=url)
    services.remove(theirs.exclude(occasion=f"your_turn:{occasion}") if awaited else theirs)
    if awaited and awaited.user:
        with translation.override(awaited.user.language):  # for "guest" and "robot"
            rivals = awaited.rivals_among(seats)
        services.notify(
            [awaited.user.pk],
            Kind.TURN,
            "your_turn",
            occasion=occasion,
            url=url,
            heading=game.title,
            rivals=rivals,
            due_at=game.due_at,
        )


def call_off(game: Game) -> None:
    if game.is_over_days:
        call(game, list(game.seats.all()), None)


def tell_time_is_up(game: Game, seats: list[Seat], team: Team) -> None:
    _tell(game, [seat for seat in seats if seat.team is team], "bank_empty")


def tell_the_end(game: Game, seats: list[Seat]) -> None:
    """A fixture's teams are told of its result."""
    if game.kind != Game.Kind.FIXTURE:
        _tell(game, seats, "friendly_over")


def _tell(game: Game, seats: list[Seat], code: str) -> None:
    occasion, url = f"{game.key}:{game.version}", game.get_absolute_url()
    services.notify(
        _accounts(seats), Kind.RESULTS, code, occasion=occasion, url=url, heading=game.title
    )


def _accounts(seats: list[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if seat.user_id]
