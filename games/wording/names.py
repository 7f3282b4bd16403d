from collections.abc import Iterable
from datetime import timedelta

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.cards import Card, Team

CARD_NAMES = {
    Card.PASSE: pgettext_lazy("card", "Pass"),
    Card.INTERCEPTION: pgettext_lazy("card", "Interception"),
    Card.DEGAGEMENT: pgettext_lazy("card", "Clearance"),
    Card.CONTRE_ATTAQUE: pgettext_lazy("card", "Counter-attack"),
    Card.TIR_AU_BUT: pgettext_lazy("card", "Shot"),
    Card.BOULET_DE_CANON: pgettext_lazy("card", "Cannonball"),
    Card.COUP_DE_CHANCE: pgettext_lazy("card", "Lucky break"),
    Card.BUT: pgettext_lazy("card", "Goal"),
    Card.ARRET: pgettext_lazy("card", "Save"),
    Card.SORTIE_DE_BUT: pgettext_lazy("card", "Goal kick"),
    Card.BUT_REFUSE: pgettext_lazy("card", "Goal disallowed"),
    Card.TOUCHE: pgettext_lazy("card", "Throw-in"),
    Card.CORNER: pgettext_lazy("card", "Corner"),
    Card.HORS_JEU: pgettext_lazy("card", "Offside"),
    Card.FAUTE: pgettext_lazy("card", "Foul"),
    Card.COUP_FRANC: pgettext_lazy("card", "Free kick"),
    Card.PENALTY: pgettext_lazy("card", "Penalty"),
}

TEAM_NAMES = {Team.BLANC: _("Whites"), Team.VERT: _("Greens")}

HOUSE_RULES = {
    "keepers_turn": (
        _("The keeper always gets a turn"),
        _("Except on a lucky shot, a Goal must be the first card of a turn. Fewer goals."),
    ),
    "open_whistles": (
        _("A team-mate may take the kick"),
        _("A turn may end on a Foul, an Offside or a Goal kick."),
    ),
    "free_discard": (
        _("Discard at will"),
        _("A player may discard even when a card could be laid."),
    ),
}


def list_of(cards: Iterable[Card]) -> str:
    return ", ".join(str(CARD_NAMES[card]) for card in cards)


def house_rules_in(options: dict[str, bool]) -> list[str]:
    return [str(HOUSE_RULES[name][0]) for name, on in options.items() if on]


def time_left(left: timedelta) -> str:
    hours, minutes = divmod(int(left.total_seconds()) // 60, 60)
    if hours:
        return str(_("%(hours)s h") % {"hours": hours})
    return str(_("%(minutes)s min") % {"minutes": minutes})
