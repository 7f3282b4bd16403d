from django import template

from games.engine.cards import Card
from games.presentation import cards, drawing
from games.wording.names import CARD_NAMES, list_of

PASSED_ON = ("table", "title", "parent_url", "csrf_token")

register = template.Library()
register.filter("card_list", list_of)


@register.filter
def face(card: str) -> str:
    return cards.face(Card(card))


@register.filter
def card_name(card: str) -> str:
    return str(CARD_NAMES[Card(card)])


@register.filter
def printed_text(card: str) -> str:
    return cards.printed_text(Card(card))


@register.simple_tag(takes_context=True)
def draw(context: template.Context, part: str) -> str:
    """A part of the live table, which is not a Django template."""
    return drawing.draw(part, {name: context.get(name) for name in PASSED_ON})
