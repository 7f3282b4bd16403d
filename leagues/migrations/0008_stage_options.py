from typing import Any

from django.db import migrations, models

OPTIONS = [
    "legs",
    "groups",
    "qualifiers",
    "best_of_the_rest",
    "tie_legs",
    "third_place",
    "swiss_rounds",
]


def gather_options(apps: Any, schema_editor: Any) -> None:
    competitions = apps.get_model("leagues", "Competition").objects
    for options in list(competitions.values("pk", *OPTIONS)):
        competitions.filter(pk=options.pop("pk")).update(stage_options=options)
    schema_editor.connection.check_constraints()  # or PostgreSQL would not alter the table


class Migration(migrations.Migration):
    dependencies = [("leagues", "0007_entries_stand_alone")]

    operations = [
        migrations.AddField(
            "competition", "stage_options", models.JSONField(blank=True, default=dict)
        ),
        migrations.RunPython(gather_options, migrations.RunPython.noop),
        *(migrations.RemoveField("competition", name) for name in OPTIONS),
        migrations.AlterField(
            "competition",
            "format",
            models.CharField(default="league", max_length=30, verbose_name="format"),
        ),
        migrations.RemoveField("stage", "kind"),
        migrations.AlterField(
            "stage",
            "slots",
            models.JSONField(default=list, help_text="Its teams in their places: ids, or null."),
        ),
        migrations.AlterField(
            "round",
            "bye",
            models.ForeignKey(
                help_text="It counts as a win.",
                null=True,
                on_delete=models.SET_NULL,
                related_name="byes",
                to="leagues.entry",
            ),
        ),
    ]
