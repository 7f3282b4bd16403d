"""A card's face. The text on it comes from the engine's table."""

from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.engine.succession import Replies, followers
from games.wording.names import CARD_NAMES, list_of

FAMILIES = {
    "attack": (Card.TIR_AU_BUT, Card.BOULET_DE_CANON, Card.COUP_DE_CHANCE, Card.BUT),
    "midfield": (Card.PASSE, Card.INTERCEPTION, Card.DEGAGEMENT, Card.CONTRE_ATTAQUE),
    "keeper": (Card.ARRET, Card.SORTIE_DE_BUT),
}
FAMILY_OF = {card: family for family, cards in FAMILIES.items() for card in cards}


def face(card: Card) -> SafeString:
    return format_html(
        '<span class="card card--{}"><svg aria-hidden="true" viewBox="0 0 100 100">'
        '<use href="{}#{}"/></svg><span class="card__name">{}</span></span>',
        FAMILY_OF.get(card, "referee"),
        static("games/cards.svg"),
        card,
        CARD_NAMES[card],
    )


def what_follows(replies: Replies, owner: str = "", rivals: str = "") -> SafeString:
    """In black what the team that laid a card may follow it with, in red what the rivals may."""
    return format_html(
        '<span class="follows"><span class="follows__own"><b>{}</b> {}</span>'
        '<span class="follows__rivals"><b>{}</b> {}</span></span>',
        owner or _("Same team:"),
        list_of(replies.owner),
        rivals or _("Rivals:"),
        list_of(replies.rivals) or _("nothing"),
    )


def printed_text(card: Card) -> SafeString:
    return what_follows(followers(card))


def die(pips: int) -> SafeString:
    corners = [(-5, -5), (5, 5), (5, -5), (-5, 5), (-5, 0), (5, 0)]
    spots = corners[: pips - pips % 2] + [(0, 0)] * (pips % 2)
    return format_html(
        '<svg viewBox="-11 -11 22 22" role="img" aria-label="{}">'
        '<rect x="-10" y="-10" width="20" height="20" rx="4" fill="#fff"/>{}</svg>',
        pips,
        format_html_join("", '<circle cx="{}" cy="{}" r="2"/>', spots),
    )
