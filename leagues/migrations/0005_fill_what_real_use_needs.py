"""Work out, for the rows already there, what is from now on noted as it happens."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, Max, OuterRef, Q

from leagues.rules.names import name_key


def key_the_names(apps: Any, schema_editor: Any) -> None:
    for competition in apps.get_model("leagues", "Competition").objects.only("name"):
        competition.name_key = name_key(competition.name)
        competition.save(update_fields=["name_key"])
    entries = apps.get_model("leagues", "Entry").objects.order_by()
    others = entries.filter(competition=OuterRef("competition")).exclude(club=OuterRef("club"))
    alike = entries.filter(Exists(others.filter(club__name_key=OuterRef("club__name_key"))))
    entries.filter(pk__in=alike.values("pk")).update(has_namesake=True)


def keep_the_captains_lists(apps: Any, schema_editor: Any) -> None:
    members = apps.get_model("leagues", "Member").objects
    members.filter(user=None, club__kind="registered").update(typed_by_captain=True)


def date_the_adjustments(apps: Any, schema_editor: Any) -> None:
    results = apps.get_model("leagues", "Result").objects.exclude(source="withdrawal")
    for each in apps.get_model("leagues", "Adjustment").objects.select_related("entry"):
        earlier = results.filter(
            fixture__competition=each.entry.competition_id,
            fixture__round__teams_left=None,
            recorded_at__lte=each.created_at,
        )
        each.from_round = earlier.aggregate(last=Max("fixture__round__number", default=0))["last"]
        each.save(update_fields=["from_round"])


def note_what_withdrawals_changed(apps: Any, schema_editor: Any) -> None:
    """A fixture keeps all its results, so the one to bring back is the last of another source."""
    fixtures = apps.get_model("leagues", "Fixture").objects
    voided = Q(status="void") & (Q(home__fate="void") | Q(away__fate="void"))
    for fixture in fixtures.filter(voided | Q(result__source="withdrawal")):
        result = fixture.results.exclude(source="withdrawal").order_by("pk").last()
        ruling = fixture.log.filter(code__in=["cancelled", "replay_ordered"]).order_by("pk").last()
        if ruling and not (result and result.recorded_at > ruling.created_at):
            if ruling.code == "cancelled":
                continue
            result = None
        tables = (
            result.goal_piles.exclude(table=None).values_list("table", flat=True) if result else ()
        )
        fixture.before_withdrawal = {
            "status": "finished" if result else "scheduled",
            "result": result and result.pk,
            "tables": sorted(set(tables)),
        }
        fixture.save(update_fields=["before_withdrawal"])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_what_real_use_needs")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            key_the_names,
            keep_the_captains_lists,
            date_the_adjustments,
            note_what_withdrawals_changed,
        )
    ]
