"""Why a way to play a turn is the worse one, by the codes of `games.bots.reasons`."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from games.engine.cards import Card
from games.wording.names import CARD_NAMES

REASONS = {
    "no_goal": _("It passes up a Goal that could be laid."),
    "no_keeper": _("It keeps no Save while they can still shoot."),
    "nothing_to_follow": _("It shoots with no Goal in hand to follow."),
    "concedes": _(
        "They then score within three turns in %(worse)s deals of 100, against %(better)s."
    ),
    "scores": _("A goal follows within three turns in %(worse)s deals of 100, against %(better)s."),
    "spends_the_last": _("It gives up the hand's last “%(card)s”, which could be kept."),
    "spends_a_copy": _("It spends a “%(card)s” that could be kept."),
    "holds_back": _("It holds “%(card)s” back, when that card could go now."),
    "order": _("It uses the same cards, but leaves a worse position on the table."),
}


def reason_in_words(code: str, facts: Mapping[str, object]) -> str:
    card = {"card": CARD_NAMES[Card(str(facts["card"]))]} if "card" in facts else {}
    return str(REASONS[code]) % {**facts, **card}
