"""The live table's templates, in `templates/games/table/`. They alone are Jinja.

Each is a macro that depends on its arguments alone, so most of what they draw can be remembered.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from types import SimpleNamespace

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext
from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from canonniers_site.core.compression import SECRET
from games.engine.cards import Team
from games.engine.succession import Replies
from games.models import Phrase
from games.presentation import cards
from games.wording.commentary import comment
from games.wording.names import CARD_NAMES, TEAM_NAMES

FILES = ("table", "board", "prompt", "hand", "aside", "occasions")
REMEMBERED = 4096
# These are given a whole table, or are seldom the same for long.
FORGOTTEN = {"toss", "request", "full_time", "layout", "hand", "commentary", "read_piles"}
REMEMBERED_BRIEFLY = {"players", "piles", "prompt", "over_days"}


@cache
def macros(language: str) -> SimpleNamespace:
    """To be used while `language` is the active one."""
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
    known: dict[str, object] = {name: lru_cache(REMEMBERED)(each) for name, each in helpers.items()}
    environment = Environment(
        loader=FunctionLoader(_source), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.globals |= known | {"secret": Markup(SECRET)}
    for file in FILES:
        module = environment.get_template(f"games/table/{file}.html").module
        for name, macro in vars(module).items():
            if not name.startswith("_"):
                size = 64 if name in REMEMBERED_BRIEFLY else REMEMBERED
                known[name] = macro if name in FORGOTTEN else lru_cache(size)(macro)
    return SimpleNamespace(**known)


def compile_macros(**kwargs: object) -> None:
    """Otherwise, at the first kick-off, every thread would compile them at once."""
    for language, _name in settings.LANGUAGES:
        macros(language)


def _source(name: str) -> str:
    """Indentation would be a third of every update."""
    return re.sub(r"\n +", "\n", (settings.TEMPLATES_DIR / name).read_text("utf-8"))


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
