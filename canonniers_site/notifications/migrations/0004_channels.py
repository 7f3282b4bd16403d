from datetime import datetime
from typing import Any

from django.db import migrations, models


def keep_what_is_owed(apps: Any, schema_editor: Any) -> None:
    owed = apps.get_model("notifications", "Notice").objects.filter(awaits_dispatch=True)
    for reminder in owed.filter(code="reminder"):
        reminder.expires_at = datetime.fromisoformat(reminder.facts["starts_at"])
        reminder.save(update_fields=["expires_at"])
    # They name notices, where they now name deliveries.
    apps.get_model("jobs", "Job").objects.filter(name="mail").delete()


class Migration(migrations.Migration):
    dependencies = [("notifications", "0003_jobs"), ("jobs", "0001_initial")]

    operations = [
        migrations.RenameField("preference", "delivery", "reach"),
        migrations.RemoveIndex("notice", "mail_owed"),
        migrations.RenameField("notice", "awaits_mail", "awaits_dispatch"),
        migrations.AddField(
            "notice",
            "expires_at",
            models.DateTimeField(help_text="After that, it is not sent.", null=True),
        ),
        migrations.RunPython(keep_what_is_owed, migrations.RunPython.noop),
    ]
