"""The site with no luck in it: the same lots, decks, dice and robots' choices every time."""

from random import Random
from types import SimpleNamespace

import django

from canonniers_site import cli


def take_the_luck_out():
    from games import bots
    from games.engine import cards, dice
    from games.services import clocks, tables
    from leagues.competitions.services import draw
    from leagues.stages import progress

    tables.shuffled_deck = lambda rng, box: cards.shuffled_deck(Random(1), box)
    tables.throw_for_deal = lambda size, rng: dice.throw_for_deal(size, Random(1))
    clocks.next_action = lambda match, level, rng: bots.next_action(
        match, level, Random(len(match.actions))
    )
    make = draw.make
    draw.make = lambda competition, seed, *rest: make(competition, 1, *rest)
    progress.secure_random = SimpleNamespace(sample=lambda *what: Random(1).sample(*what))


if __name__ == "__main__":
    django.setup()
    take_the_luck_out()
    cli.main()
