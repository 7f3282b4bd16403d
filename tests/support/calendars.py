from datetime import time

from leagues.competitions.services import entries
from leagues.models import Club, Room
from leagues.planning.services import plans
from tests.support.leagues import competition_of

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY = range(5)


def division_of(organiser, evenings, name="D1", **settings):
    """Typed clubs with these home evenings, at real tables, from Wednesday 24 March 2027."""
    competition = competition_of(
        organiser, **{"name": name, "venue": "in_person", "legs": 2} | settings
    )
    entries.type_in(competition, organiser, [(club, "") for club in evenings])
    for club, weekday in evenings.items():
        Club.objects.filter(name=club).update(home_weekday=weekday, home_time=time(19))
    return competition


def share_a_room(*clubs, **fields):
    room = Room.objects.create(name="Salle du Parc", address="2 rue Haute", **fields)
    Club.objects.filter(name__in=clubs).update(room=room)
    return room


def plan_for(*competitions, **options):
    for each in competitions:
        each.refresh_from_db()
    plan = plans.start(competitions, competitions[0].organiser, **options)
    plans.work_out(plan.pk)
    plan.refresh_from_db()
    return plan


def planned(*competitions, **options):
    plan = plan_for(*competitions, **options)
    plans.publish(plan, plan.user)
    for each in competitions:
        each.refresh_from_db()
    return competitions[0]
