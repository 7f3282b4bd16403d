import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=games.models.game.new_key,
                        editable=False,
                        max_length=12,
                        unique=True,
                        verbose_name="address",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("fixture", "Fixture"),
                            ("friendly", "Friendly"),
                            ("tutorial", "Tutorial"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("toss", "Toss"),
                            ("playing", "Playing"),
                            ("paused", "Paused"),
                            ("adjourned", "Adjourned"),
                            ("over", "Over"),
                            ("closed", "Closed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("parent_url", models.CharField(blank=True, max_length=200)),
                (
                    "parent_channels",
                    models.CharField(blank=True, help_text="Told of each goal.", max_length=100),
                ),
                ("size", models.PositiveSmallIntegerField()),
                ("options", models.JSONField(default=dict)),
                ("golden_goal", models.BooleanField(default=False)),
                (
                    "walk_outs",
                    models.BooleanField(default=False, help_text="A side that stays away loses."),
                ),
                ("turn_seconds", models.PositiveSmallIntegerField(help_text="0 means no clock.")),
                (
                    "pace_ms",
                    models.PositiveIntegerField(help_text="The pause before each move of a bot."),
                ),
                ("deck", models.JSONField()),
                ("dealer", models.PositiveSmallIntegerField(default=0)),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="The number of moves made."),
                ),
                ("blanc_goals", models.PositiveSmallIntegerField(default=0)),
                ("vert_goals", models.PositiveSmallIntegerField(default=0)),
                ("stoppage", models.CharField(blank=True, max_length=12)),
                ("stopped_against", models.CharField(blank=True, max_length=5)),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When the server next moves by itself.", null=True
                    ),
                ),
                (
                    "on_clock",
                    models.BooleanField(
                        default=False, help_text="`due_at` is a person's deadline."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="date")),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch_of",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Advice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("move", models.PositiveIntegerField()),
                (
                    "action",
                    models.CharField(blank=True, help_text="Empty while it thinks.", max_length=30),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="advice",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("action", models.CharField(max_length=30)),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("bot", "Bot"),
                            ("stand_in", "Stand In"),
                            ("referee", "Referee"),
                        ],
                        max_length=10,
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("swept_at", models.DateTimeField(null=True)),
                ("served_at", models.DateTimeField(null=True)),
                ("up_since", models.DateTimeField(help_text="When the last outage ended.")),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="only_one_pulse")
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=80, verbose_name="name")),
                (
                    "side_name",
                    models.CharField(
                        blank=True, help_text="The club, in a fixture.", max_length=100
                    ),
                ),
                (
                    "at_home",
                    models.BooleanField(default=False, help_text="Of the home side, in a fixture."),
                ),
                ("guest", models.CharField(blank=True, db_index=True, max_length=32)),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("beginner", "Beginner"),
                            ("club", "Club player"),
                            ("expert", "Expert"),
                        ],
                        max_length=10,
                    ),
                ),
                ("is_host", models.BooleanField(default=False)),
                (
                    "dice",
                    models.JSONField(
                        default=list, help_text="The pips of each of this seat's throws."
                    ),
                ),
                ("auto_discard", models.BooleanField(default=False)),
                ("missed_turns", models.PositiveSmallIntegerField(default=0)),
                (
                    "away_since",
                    models.DateTimeField(help_text="The first of the missed turns.", null=True),
                ),
                (
                    "wish",
                    models.CharField(
                        blank=True,
                        choices=[("pause", "Pause"), ("resign", "Resign")],
                        help_text="Awaits agreement.",
                        max_length=6,
                    ),
                ),
                (
                    "phrase",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hello", "Hello!"),
                            ("good_luck", "Have a good match!"),
                            ("well_played", "Well played!"),
                            ("close", "That was close!"),
                            ("play_on", "Let us play on."),
                            ("thanks", "Thanks for the match!"),
                        ],
                        max_length=12,
                    ),
                ),
                ("spoke_at", models.DateTimeField(null=True)),
                ("goals", models.PositiveSmallIntegerField(default=0)),
                ("saves", models.PositiveSmallIntegerField(default=0)),
                ("longest_pile", models.PositiveSmallIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="games_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("size__in", (2, 4, 6))), name="game_size"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("dealer__lt", models.F("size"))), name="dealer_is_seated"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("due_at", None), ("status__in", ["toss", "playing", "paused"]), _connector="OR"
                ),
                name="only_running_games_are_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="advice",
            constraint=models.UniqueConstraint(fields=("game", "move"), name="one_advice_a_move"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="each_move_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_player_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="one_seat_a_user"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("guest", ""), _negated=True),
                fields=("game", "guest"),
                name="one_seat_a_guest",
            ),
        ),
    ]
