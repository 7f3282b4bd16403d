"""The live table's templates, in `templates/games/table/`. They alone are Jinja.

Every move is drawn for each seat and for the spectators, which is most of a match night's work.
Jinja does it in under half the time that Django's own templates take.
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext, ngettext
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from games.engine.cards import Team
from games.engine.succession import Replies
from games.models import Phrase
from games.presentation import cards
from games.wording.commentary import comment
from games.wording.names import CARD_NAMES, TEAM_NAMES

REMEMBERED = 8192


def draw(part: str, context: Mapping[str, Any]) -> SafeString:
    page = _environment(get_language()).get_template(f"games/table/{part}.html")
    return SafeString(page.render(context))


@cache
def _environment(language: str) -> Environment:
    """One for each language, so that each can remember the words that it has looked up."""
    environment = Environment(
        loader=FileSystemLoader(settings.TEMPLATES_DIR),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=settings.DEBUG,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers: dict[str, Callable[..., object]] = {
        "_": gettext,
        "static": static,
        "url": lambda name, *arguments: reverse(name, args=arguments),
        "face": cards.face,
        "die": cards.die,
        "printed_text": cards.printed_text,
        "card_name": lambda card: str(CARD_NAMES[card]),
        "team_name": lambda team: str(TEAM_NAMES[team]),
        "phrases": lambda: [(each.value, str(each.label)) for each in Phrase],
        "comment": comment,
        "cards_held": _cards_held,
        "follows": _follows,
    }
    remember = lru_cache(REMEMBERED)
    environment.globals |= {name: remember(helper) for name, helper in helpers.items()}
    environment.filters["card_name"] = environment.globals["card_name"]
    return environment


def _cards_held(held: int) -> str:
    return ngettext("%(held)s card", "%(held)s cards", held) % {"held": held}


def _follows(
    replies: Replies, owner: Team, viewer: Team | None, owner_name: str, rival_name: str
) -> SafeString:
    """The exposed card's text, addressed to whoever is looking."""

    def label(team: Team) -> str:
        if viewer is None:
            name = owner_name if team is owner else rival_name
            return gettext("%(team)s:") % {"team": Truncator(name).chars(20)}
        return gettext("Your team may lay:") if viewer is team else gettext("Rivals may lay:")

    return cards.what_follows(replies, label(owner), label(owner.rival))
