"""The guided first match: a prepared deal, whose opening moves are taught one by one."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.engine.actions import Action
from games.engine.cards import STANDARD_BOX, Card, shuffled_deck
from games.models import Game, Level, Seat
from games.services import tables


class Step(NamedTuple):
    action: Action
    guidance: Any


_LEARNER = "passe tir_au_but faute coup_franc boulet_de_canon but arret corner"
_BOT = "arret passe passe tir_au_but degagement hors_jeu penalty interception"
_FIRST_DRAWS = (
    "degagement sortie_de_but degagement faute coup_franc interception contre_attaque "
    "touche tir_au_but interception faute contre_attaque tir_au_but degagement"
)
_SAVED = _("A Save stops your shot and sends the ball into your half. Now they attack.")
_THEY_ATTACK = _("The kick-off moves on to your rival, who attacks at once.")
_UNANSWERED = _("It takes two cards to stop a Cannonball. Can your rival find them?")

MOVES_OF_PRAISE = 6
SCRIPT = (
    Step("passe", _("You play in white and attack the green goal. Kick off: tap your Pass.")),
    Step("tir_au_but", _("The text by the exposed card says what may follow it. Lay your Shot.")),
    Step("end", _("You may lay up to three cards a turn. Keep your Cannonball: end your turn.")),
    Step("arret", _SAVED),
    Step("passe", _SAVED),
    Step("end", _SAVED),
    Step("faute", _("They have the ball, so answer with a card listed in red. Lay your Foul.")),
    Step("coup_franc", _("You were fouled, and the kick must follow at once. Lay your Free kick.")),
    Step("boulet_de_canon", _("The ball is in their half again. Fire your Cannonball!")),
    Step("end", _UNANSWERED),
    Step("discard:hors_jeu", _UNANSWERED),
    Step("but", _("No save: your rival had to discard. Lay your Goal, and take the pile!")),
    Step(
        "discard:corner",
        _("One pile is one goal. You have no Pass to kick off with, so discard your Corner."),
    ),
    Step("passe", _THEY_ATTACK),
    Step("tir_au_but", _THEY_ATTACK),
    Step("end", _THEY_ATTACK),
    Step(
        "arret",
        _("Stop it with your Save. At the end, the side with the most piles wins."),
    ),
)


@transaction.atomic
def start(learner: Seat) -> Game:
    dealt = [card for pair in zip(_BOT.split(), _LEARNER.split(), strict=True) for card in pair]
    top = [Card(card) for card in [*dealt, *_FIRST_DRAWS.split()]]
    rest = shuffled_deck(tables.secure_random, Counter(STANDARD_BOX) - Counter(top))
    learner.auto_discard = False
    game = tables.open_table(
        [learner, Seat(bot=Level.BEGINNER)],
        kind=Game.Kind.TUTORIAL,
        deck=top + rest,
        turn_seconds=0,
        pace_ms=settings.BOT_PACE_MS * 3 // 2,
    )
    tables.deal(game)
    return game


def next_step(game: Game, actions: Sequence[Action]) -> Step | None:
    if game.kind == Game.Kind.TUTORIAL and len(actions) < len(SCRIPT):
        return SCRIPT[len(actions)]
    return None


def has_just_ended(game: Game, actions: Sequence[Action]) -> bool:
    is_running = game.kind == Game.Kind.TUTORIAL and not game.has_ended
    return is_running and 0 <= len(actions) - len(SCRIPT) < MOVES_OF_PRAISE
