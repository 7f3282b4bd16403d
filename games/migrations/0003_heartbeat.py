from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_toss_and_shirt")]

    operations = [
        migrations.RemoveConstraint("pulse", "only_one_pulse"),
        migrations.RenameModel("Pulse", "Heartbeat"),
        migrations.AddConstraint(
            "heartbeat",
            models.CheckConstraint(condition=models.Q(("id", 1)), name="only_one_heartbeat"),
        ),
    ]
