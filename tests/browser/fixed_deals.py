"""The site with no luck in it: every table gets the same deck, dice and robots' choices."""

from random import Random

import django

from canonniers_site import cli


def take_the_luck_out():
    from games import bots
    from games.engine import cards, dice
    from games.services import clocks, tables

    tables.shuffled_deck = lambda rng, box: cards.shuffled_deck(Random(1), box)
    tables.throw_for_deal = lambda size, rng: dice.throw_for_deal(size, Random(1))
    clocks.next_action = lambda match, level, rng: bots.next_action(
        match, level, Random(len(match.actions))
    )


if __name__ == "__main__":
    django.setup()
    take_the_luck_out()
    cli.main()
