"""Say, for the rows already there, where each typed name is shown and whom each reason concerns."""

from typing import Any

from django.db import migrations
from django.db.models import Count
from django.utils import timezone


def link_names_to_their_competitions(apps: Any, schema_editor: Any) -> None:
    Member = apps.get_model("leagues", "Member")
    typed = Member.objects.filter(user=None).exclude(club__kind="computer").order_by()
    kept = apps.get_model("leagues", "Club").objects.filter(kind="typed").order_by()
    kept = kept.annotate(competitions=Count("entries__competition", distinct=True))
    noted = apps.get_model("leagues", "NotedGoal").objects.filter(scorer__in=typed)
    links = {
        *typed.values_list("pk", "roster_places__competition"),
        *typed.values_list("pk", "goal_piles__result__fixture__competition"),
        *noted.values_list("scorer", "sheet__fixture__competition"),
        # Beyond a full roster, a name can be placed only if its club has one competition.
        *typed.filter(club__in=kept.filter(competitions=1)).values_list(
            "pk", "club__entries__competition"
        ),
    }
    Link = apps.get_model("leagues", "Competition").typed_names.through  # noqa: N806
    Link.objects.bulk_create(
        (Link(member_id=member, competition_id=each) for member, each in links if each),
        ignore_conflicts=True,
    )
    # Their competitions and their organiser have all been deleted.
    orphans = kept.filter(competitions=0, keeper=None, archived_at__isnull=False)
    typed.filter(club__in=orphans).update(name="", left_at=timezone.now())


def link_reasons_to_their_clubs(apps: Any, schema_editor: Any) -> None:
    for line in apps.get_model("leagues", "LogLine").objects.exclude(reason=""):
        if line.fixture:
            line.clubs.add(line.fixture.home.club_id, line.fixture.away.club_id)
            continue
        teams: dict[str, list[int]] = {}
        for entry in line.competition.entries.select_related("club"):
            name = entry.club.name if entry.number == 1 else f"{entry.club.name} {entry.number}"
            teams.setdefault(name, []).append(entry.club_id)
        for name, clubs in teams.items():
            is_named = (
                name == line.facts.get("club") or f". {name}, " in f"{line.facts.get('order')}, "
            )
            if is_named and len(clubs) == 1:
                line.clubs.add(*clubs)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_private_by_default")]

    operations = [
        migrations.RunPython(link_names_to_their_competitions, migrations.RunPython.noop),
        migrations.RunPython(link_reasons_to_their_clubs, migrations.RunPython.noop),
    ]
