"""Working out a finished match's review, and playing on from one of its positions."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from canonniers_site.core import child_process
from canonniers_site.jobs.queue import run_soon
from canonniers_site.jobs.running import report_progress
from games.bots import review
from games.bots.chances import chances_through
from games.engine.turns import turns_of
from games.models import Game, Level, Review, Seat
from games.services import tables
from games.services.game_in_play import GameInPlay

DECISIONS_A_STEP = 6


def ask_for(game: Game) -> Review:
    asked, _is_new = Review.objects.get_or_create(game=game)
    run_soon("review", asked.pk)
    return asked


def owed() -> list[tuple[int]]:
    return list(Review.objects.filter(chances__isnull=True).order_by("pk").values_list("pk"))


def work_out(pk: int) -> None:
    waiting = Review.objects.filter(pk=pk, chances__isnull=True)
    if (asked := waiting.select_related("game").first()) is None:
        return
    record = asked.game.record()
    moves, decisions = review.decisions_in(record), []
    for done in range(0, len(moves), DECISIONS_A_STEP):
        report_progress(done, len(moves))
        step = moves[done : done + DECISIONS_A_STEP]
        decisions += child_process.compute(review.judge_decisions, record, step)
    waiting.update(chances=chances_through(record), decisions=[e._asdict() for e in decisions])


@transaction.atomic
def try_again(game: Game, move: int, me: Seat) -> Game:
    """From the turn that began after `move`, in its seat, with the same cards to come."""
    starts = (match for match, _played in turns_of(game.record()))
    if (match := next((each for each in starts if len(each.actions) == move), None)) is None:
        raise ValidationError(_("No turn begins at this move."))
    me.auto_discard = False  # or the server could take the very decision that they came for
    seats = [
        me if seat.number == match.seat else Seat(bot=seat.bot or Level.CLUB)
        for seat in game.seats.all()
    ]
    same = ("deck", "dealer", "options", "golden_goal", "daily_deal")
    table = tables.open_table(
        seats, kind=Game.Kind.RETRY, turn_seconds=0, **{name: getattr(game, name) for name in same}
    )
    in_play = GameInPlay(table)
    in_play.copy_moves(match.actions)
    in_play.save()
    return table
