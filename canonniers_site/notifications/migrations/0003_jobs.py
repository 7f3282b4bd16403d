from typing import Any

from django.db import migrations, models


def keep_what_is_owed(apps: Any, schema_editor: Any) -> None:
    apps.get_model("notifications", "Notice").objects.exclude(mail_due_at=None).update(
        awaits_mail=True
    )
    schema_editor.connection.check_constraints()  # or PostgreSQL would not alter the table


class Migration(migrations.Migration):
    dependencies = [("notifications", "0002_moderation_kind")]

    operations = [
        migrations.AddField("notice", "awaits_mail", models.BooleanField(default=False)),
        migrations.RunPython(keep_what_is_owed, migrations.RunPython.noop),
        migrations.RemoveIndex("notice", "mail_due"),
        migrations.RemoveField("notice", "mail_attempts"),
        migrations.RemoveField("notice", "mail_due_at"),
        migrations.AddIndex(
            "notice",
            models.Index(
                condition=models.Q(("awaits_mail", True)), fields=["id"], name="mail_owed"
            ),
        ),
    ]
