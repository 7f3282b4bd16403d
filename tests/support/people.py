"""Competitions between players."""

from django.utils import timezone

from leagues.competitions.services import draw, people
from tests.support.leagues import competition_of


def for_players(organiser, names="", **settings):
    """`names` are typed in, each with its club after a colon: "A:Cluny B"."""
    defaults = {"entrants": "players", "venue": "in_person", "first_date": timezone.localdate()}
    competition = competition_of(organiser, **defaults | settings)
    lines = [each.partition(":") for each in names.split()]
    typed = [people.Typed(who.split("&"), club) for who, _, club in lines]
    people.type_in(competition, organiser, typed, here=competition.checks_in)
    return competition


def an_open(organiser, names="", **settings):
    defaults = {"name": "Open", "format": "swiss", "checks_in": True, "days_between": 0}
    return for_players(organiser, names, **defaults | settings)


def started(competition, *, in_order=False, seed=1):
    for place, entry in enumerate(competition.entries.order_by("pk") if in_order else (), 1):
        competition.entries.filter(pk=entry.pk).update(seed=place)
    draw.publish(competition, competition.organiser, seed)
    return competition


def own_page(competition):
    return f"{competition.get_absolute_url()}me/"
