from django.utils.translation import gettext_lazy as _

from games.engine.actions import CARD_DISCARDED_BY, CARD_LAID_BY
from games.engine.cards import Card
from games.engine.events import Event, Happening
from games.engine.succession import Situation
from games.models import Advice
from games.wording.names import CARD_NAMES

BY_HAPPENING = {
    Happening.DISCARDED: _("%(player)s discards “%(card)s”."),
    Happening.SCORED: _("Goal! %(player)s scores and takes the pile."),
    Happening.DISALLOWED: _("Goal disallowed! %(player)s had the referee's card."),
}
BY_CARD_AND_SITUATION = {
    (Card.PENALTY, Situation.CANNONBALL): _("Penalty! %(player)s steps up."),
    (Card.COUP_FRANC, Situation.CANNONBALL): _("%(player)s fires a direct free kick."),
    (Card.COUP_DE_CHANCE, Situation.SAVE): _("Off the post! Luck is with %(player)s."),
}
BY_SITUATION = {
    Situation.KICK_OFF: _("%(player)s puts the ball in the net…"),
    Situation.PASS: _("%(player)s passes."),
    Situation.INTERCEPTION: _("%(player)s intercepts."),
    Situation.THROW_IN: _("%(player)s takes a throw-in."),
    Situation.CLEARANCE: _("%(player)s clears upfield."),
    Situation.COUNTER: _("%(player)s breaks away on the counter."),
    Situation.CORNER: _("%(player)s wins a corner."),
    Situation.SHOT: _("%(player)s shoots!"),
    Situation.LUCKY_SHOT: _("A lucky bounce puts %(player)s through on goal!"),
    Situation.CANNONBALL: _("%(player)s unleashes a cannonball!"),
    Situation.HALF_SAVE: _("%(player)s gets a hand to it…"),
    Situation.SAVE: _("%(player)s saves and clears."),
    Situation.GOAL_KICK: _("Wide! Goal kick for %(player)s."),
    Situation.OFFSIDE: _("%(player)s springs the offside trap."),
    Situation.FOUL: _("%(player)s is fouled."),
    Situation.DOUBLE_FOUL: _("%(player)s is fouled again!"),
    Situation.FREE_KICK: _("%(player)s takes the free kick."),
}


def comment(event: Event, player: str) -> str:
    sentence = (
        BY_HAPPENING.get(event.what)
        or BY_CARD_AND_SITUATION.get((event.card, event.situation))
        or BY_SITUATION[event.situation]
    )
    return sentence % {"player": player, "card": CARD_NAMES[event.card]}


def advice_in_words(advice: Advice | None) -> str:
    if advice is None:
        return ""
    if not advice.action:
        return str(_("The expert is thinking…"))
    if card := CARD_LAID_BY.get(advice.action):
        return _("The expert would lay “%(card)s”.") % {"card": CARD_NAMES[card]}
    if card := CARD_DISCARDED_BY.get(advice.action):
        return _("The expert would discard “%(card)s”.") % {"card": CARD_NAMES[card]}
    return str(_("The expert would end the turn."))
