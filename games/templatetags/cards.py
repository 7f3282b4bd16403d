from django import template
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.engine.cards import Card, Team
from games.engine.succession import followers
from games.models import Seat
from games.presentation import cards
from games.presentation.board import Board, side_name
from games.wording.names import CARD_NAMES, TEAM_NAMES, list_of

register = template.Library()
register.filter(cards.die)
register.filter("card_list", list_of)


@register.filter
def face(card: str) -> str:
    return cards.face(Card(card))


@register.filter
def card_name(card: str) -> str:
    return str(CARD_NAMES[Card(card)])


@register.filter
def team_name(team: str) -> str:
    return str(TEAM_NAMES[Team(team)])


@register.filter
def printed_text(card: str) -> str:
    return cards.what_follows(followers(Card(card)))


@register.simple_tag
def follows_for(board: Board, viewer: Seat | None) -> str:
    """The exposed card's text, addressed to whoever is looking."""
    replies, owner = board.replies, board.view.owner
    assert replies, "no card is exposed at a kick-off"
    assert owner

    def label(team: Team) -> str:
        if viewer is None:
            return _("%(team)s:") % {"team": Truncator(side_name(board.seats, team)).chars(20)}
        return _("Your team:") if viewer.team is team else _("Their team:")

    return cards.what_follows(replies, label(owner), label(owner.rival))
