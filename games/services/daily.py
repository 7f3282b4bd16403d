"""The deal of the day: one deck for everyone, against the club robot, which has no luck in it."""

from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.core import child_process
from canonniers_site.jobs.queue import run_soon
from games.bots.arena import score_of
from games.engine.cards import STANDARD_BOX, Card, shuffled_deck
from games.models import DailyDeal, DailyTry, Game, Level, Seat
from games.services import tables
from games.services.visitors import Visitor

ROBOT = Level.CLUB


class DealClosedError(PermissionDenied):
    """For someone who could still play it."""


class Place(NamedTuple):
    rank: int
    user: User
    game: Game


def today() -> date:
    """The site's, so that everyone has the same deal at once."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def todays_deal() -> DailyDeal:
    deck = {"deck": lambda: shuffled_deck(tables.secure_random)}
    deal, is_new = DailyDeal.objects.get_or_create(deck, day=today())
    if is_new:
        run_soon("daily_expert", deal.pk)
    return deal


def game_of(visitor: Visitor) -> Game | None:
    """Today's try, made with the account or as this device's guest."""
    theirs = Game.objects.filter(pk__in=visitor.seats().values("game"), kind=Game.Kind.DAILY)
    counted_first = F("daily_try").asc(nulls_last=True), "pk"
    return theirs.filter(daily_deal__day=today()).order_by(*counted_first).first()


@transaction.atomic
def start(visitor: Visitor, me: Seat) -> Game:
    """Someone who has seen the deal as a guest gets no second, counted try by signing in."""
    deal = DailyDeal.objects.select_for_update(no_key=True).get(pk=todays_deal().pk)
    if game := game_of(visitor):
        return game
    fields = {"kind": Game.Kind.DAILY, "daily_deal": deal, "deck": deal.deck, "turn_seconds": 0}
    game = tables.open_table([me, Seat(bot=ROBOT)], STANDARD_BOX, **fields)
    tables.deal(game)
    if visitor.user:
        deal.tries.create(user=visitor.user, game=game)
    return game


def has_earned_the_deck(own: Game | None) -> bool:
    """A guest could otherwise resign at once, read it, and sign in."""
    is_over = own is not None and own.status == Game.Status.OVER
    return bool(own and is_over and (not own.stoppage or hasattr(own, "daily_try")))


def require_open(game: Game, visitor: Visitor) -> None:
    """For whatever shows more of this match than one's own seat."""
    is_todays = game.daily_deal and game.daily_deal.day >= today()
    if is_todays and not has_earned_the_deck(game_of(visitor)):
        raise DealClosedError


def _counted() -> QuerySet[DailyTry]:
    """A try that is finished after its day could have been read in another's replay."""
    day = TruncDate("game__finished_at", tzinfo=timezone.get_default_timezone())
    return DailyTry.objects.filter(game__status=Game.Status.OVER, deal__day=day)


def board(day: date) -> list[Place]:
    """By the margin and then the goals, with those who resigned last."""

    def merit(each: DailyTry) -> tuple[bool, int, int]:
        game = each.game
        return bool(game.stoppage), game.vert_goals - game.blanc_goals, -game.blanc_goals

    tries = _counted().filter(deal__day=day, user__is_active=True).select_related("user", "game")
    ranks: dict[object, int] = {}
    return [
        Place(ranks.setdefault(merit(each), place), each.user, each.game)
        for place, each in enumerate(sorted(tries.defer("game__deck").order_by("pk"), key=merit), 1)
    ]


def streak(user: User | None) -> int:
    """Days running. Today's deal does not break it while there is still time to play."""
    played = _counted().filter(user=user, game__stoppage="")
    days = set(played.values_list("deal__day", flat=True)) if user else set()
    last = today() if today() in days else today() - timedelta(days=1)
    return next(back for back in count() if last - timedelta(days=back) not in days)


def unplayed_by_the_expert() -> list[tuple[int]]:
    return list(DailyDeal.objects.filter(expert_score__isnull=True).values_list("pk"))


def let_the_expert_play(pk: int) -> None:
    waiting = DailyDeal.objects.filter(pk=pk, expert_score__isnull=True)
    if deal := waiting.first():
        deck, levels = list(map(Card, deal.deck)), (Level.EXPERT.value, ROBOT.value)
        waiting.update(expert_score=child_process.compute(score_of, deck, levels))
