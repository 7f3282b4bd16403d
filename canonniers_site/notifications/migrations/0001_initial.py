import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("invitations", "Invitations and requests"),
                            ("times", "Offered and changed times"),
                            ("day_before", "A reminder a day ahead"),
                            ("just_before", "A reminder 15 minutes ahead"),
                            ("results", "Results"),
                            ("reports", "Reports to moderate"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "occasion",
                    models.CharField(
                        help_text="Nobody is told twice of one occasion.", max_length=100
                    ),
                ),
                ("code", models.CharField(max_length=40)),
                ("facts", models.JSONField(default=dict)),
                (
                    "heading",
                    models.CharField(
                        blank=True,
                        help_text="The competition, if the sentence does not name it.",
                        max_length=100,
                    ),
                ),
                ("url", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("is_read", models.BooleanField(default=False)),
                ("mail_due_at", models.DateTimeField(null=True)),
                ("mail_attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "about",
                    models.ForeignKey(
                        help_text="Someone whom the notice names, and with whose account it goes.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("mail_due_at__isnull", False)),
                        fields=["mail_due_at"],
                        name="mail_due",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "occasion"), name="told_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Preference",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("invitations", "Invitations and requests"),
                            ("times", "Offered and changed times"),
                            ("day_before", "A reminder a day ahead"),
                            ("just_before", "A reminder 15 minutes ahead"),
                            ("results", "Results"),
                            ("reports", "Reports to moderate"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "delivery",
                    models.CharField(
                        choices=[
                            ("mail", "On the site and by email"),
                            ("site", "On the site only"),
                            ("off", "Off"),
                        ],
                        max_length=4,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="preferences",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "kind"), name="one_choice_a_kind")
                ],
            },
        ),
    ]
