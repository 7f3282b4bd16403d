from django import template
from django.utils.translation import get_language

from games.engine.cards import Card
from games.presentation import cards
from games.presentation.drawing import BoardDrawing, TableDrawing
from games.presentation.report import Replay
from games.presentation.table import TablePage
from games.wording.names import CARD_NAMES, list_of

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
def draw_table(context: template.Context, table: TablePage) -> str:
    drawing = TableDrawing(table, get_language() or "", context["parent_url"], context["title"])
    return drawing.table(table, context.get("csrf_token"))


@register.simple_tag
def draw_board(replay: Replay, parent_url: str) -> str:
    return BoardDrawing(replay, get_language() or "", parent_url).board(replay)
