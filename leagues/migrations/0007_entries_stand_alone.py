from typing import Any

import django.db.models.deletion
from django.db import migrations, models

COPIED = ["name_key", "town", "kind", "main_colour", "second_colour"]
KINDS = [("registered", "Registered"), ("typed", "Typed"), ("computer", "Robot")]


def copy_from_clubs(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("leagues", "Entry").objects
    for club in apps.get_model("leagues", "Club").objects.iterator():
        same = {field: getattr(club, field) for field in COPIED}
        same |= {"crest": club.crest.name or "", "club_slug": club.slug}
        teams = entries.filter(club=club)
        for number in set(teams.order_by().values_list("number", flat=True)):
            name = club.name if number == 1 else f"{club.name} {number}"
            teams.filter(number=number).update(name=name, **same)
    schema_editor.connection.check_constraints()  # or PostgreSQL would not alter the table


class Migration(migrations.Migration):
    dependencies = [("leagues", "0006_fixture_table")]

    operations = [
        migrations.AddField(
            "entry", "name", models.CharField(default="", max_length=100), preserve_default=False
        ),
        migrations.AddField(
            "entry",
            "name_key",
            models.TextField(
                default="", help_text="Without its number, for sorting and for namesakes."
            ),
            preserve_default=False,
        ),
        migrations.AddField("entry", "town", models.CharField(blank=True, max_length=60)),
        migrations.AddField(
            "entry", "kind", models.CharField(choices=KINDS, default="registered", max_length=10)
        ),
        migrations.AddField(
            "entry", "main_colour", models.CharField(default="#1b7a3d", max_length=7)
        ),
        migrations.AddField(
            "entry", "second_colour", models.CharField(default="#ffffff", max_length=7)
        ),
        migrations.AddField(
            "entry",
            "crest",
            models.CharField(blank=True, help_text="The name of its club's file.", max_length=100),
        ),
        migrations.AddField(
            "entry",
            "club_slug",
            models.SlugField(blank=True, db_index=False, help_text="For links.", max_length=80),
        ),
        migrations.AlterField(
            "entry",
            "club",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="leagues.club",
            ),
        ),
        migrations.AlterField(
            "club", "kind", models.CharField(choices=KINDS, default="registered", max_length=10)
        ),
        migrations.AlterModelOptions(
            "entry", {"ordering": ["name_key", "number", "pk"], "verbose_name_plural": "entries"}
        ),
        migrations.RunPython(copy_from_clubs, migrations.RunPython.noop),
        migrations.AddConstraint(
            "entry",
            models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="an_entry_has_a_name"
            ),
        ),
    ]
