from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine.cards import STANDARD_BOX
from games.engine.succession import SUCCESSION, WHISTLES, Situation
from games.wording import handbook
from games.wording.names import HOUSE_RULES

CARDS_ON_A_SHEET = 9


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "cards": [(card, copies, handbook.USES[card]) for card, copies in STANDARD_BOX.items()],
        "succession": _succession(),
        "rulings": handbook.RULINGS,
        "house_rules": HOUSE_RULES.values(),
        "glossary": handbook.GLOSSARY,
    }
    return render(request, "games/rules.html", context)


@require_safe
def print_and_play(request: HttpRequest) -> HttpResponse:
    deck = [card for card, copies in STANDARD_BOX.items() for _ in range(copies)]
    sheets = [deck[at : at + CARDS_ON_A_SHEET] for at in range(0, len(deck), CARDS_ON_A_SHEET)]
    return render(
        request, "games/print_and_play.html", {"sheets": sheets, "succession": _succession()}
    )


def _succession() -> list[dict[str, object]]:
    return [
        {
            "situation": handbook.SITUATIONS[situation],
            "ball": handbook.BALL[ball],
            "unfinished": situation in WHISTLES or situation is Situation.HALF_SAVE,
            "replies": replies,
        }
        for (situation, ball), replies in SUCCESSION.items()
    ]
