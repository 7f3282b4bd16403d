import datetime

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import leagues.models.clubs
import leagues.models.options


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=80, unique=True, verbose_name="address")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("town", models.CharField(blank=True, max_length=60, verbose_name="town")),
                ("name_key", models.TextField(editable=False)),
                ("town_key", models.TextField(blank=True, editable=False)),
                (
                    "main_colour",
                    models.CharField(
                        default="#1b7a3d",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Write a colour such as #1b7a3d."
                            )
                        ],
                        verbose_name="main colour",
                    ),
                ),
                (
                    "second_colour",
                    models.CharField(
                        default="#ffffff",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Write a colour such as #1b7a3d."
                            )
                        ],
                        verbose_name="second colour",
                    ),
                ),
                ("crest", models.FileField(blank=True, editable=False, upload_to="crests")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("registered", "Registered"),
                            ("typed", "Typed"),
                            ("computer", "Computer"),
                        ],
                        default="registered",
                        max_length=10,
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        default=leagues.models.clubs.new_token, editable=False, max_length=32
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("archived_at", models.DateTimeField(blank=True, null=True)),
                (
                    "keeper",
                    models.ForeignKey(
                        blank=True,
                        help_text="The organiser whose own this club is. Empty for an import by the operator.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="kept_clubs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "clubs",
                "ordering": ["name_key", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Competition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry_policy",
                    models.CharField(
                        choices=[
                            ("open", "Any club may enter"),
                            ("approval", "Clubs ask, and the organiser approves"),
                            ("invitation", "By invitation only"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="entries",
                    ),
                ),
                (
                    "entry_deadline",
                    models.DateField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2100, 1, 1)),
                        ],
                        verbose_name="last day to enter",
                    ),
                ),
                (
                    "entry_limit",
                    models.PositiveSmallIntegerField(
                        default=256,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(256),
                        ],
                        verbose_name="most teams",
                    ),
                ),
                (
                    "roster_size",
                    models.PositiveSmallIntegerField(
                        default=20,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="most players on a roster",
                    ),
                ),
                (
                    "roster_lock",
                    models.DateField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2100, 1, 1)),
                        ],
                        verbose_name="last day to change a roster",
                    ),
                ),
                (
                    "first_date",
                    models.DateField(
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2100, 1, 1)),
                        ],
                        verbose_name="first date",
                    ),
                ),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        null=True,
                        verbose_name="match day",
                    ),
                ),
                (
                    "kick_off",
                    models.TimeField(default=datetime.time(20, 30), verbose_name="kick-off"),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="Europe/Paris", max_length=64, verbose_name="time zone"
                    ),
                ),
                (
                    "days_between",
                    models.PositiveSmallIntegerField(
                        default=7,
                        help_text="0 plays every round on the same day, one after another.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="days between rounds",
                    ),
                ),
                ("skipped_dates", models.JSONField(blank=True, default=list)),
                (
                    "days_to_play",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Counted from its date. Left empty, a round closes on the eve of the next.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="days to play a round",
                    ),
                ),
                (
                    "match_minutes",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(10),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="minutes allowed for a match",
                    ),
                ),
                (
                    "venue",
                    models.CharField(
                        choices=[("online", "Online"), ("in_person", "At a real table")],
                        default="online",
                        max_length=10,
                        verbose_name="matches are played",
                    ),
                ),
                (
                    "team_size",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "1 v 1"), (2, "2 v 2"), (3, "3 v 3")],
                        default=1,
                        verbose_name="players",
                    ),
                ),
                (
                    "tables",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8),
                        ],
                        verbose_name="tables in a fixture",
                    ),
                ),
                (
                    "decided_by",
                    models.CharField(
                        choices=[("goals", "Total goals"), ("tables", "Tables won")],
                        default="goals",
                        max_length=10,
                        verbose_name="several tables are decided by",
                    ),
                ),
                (
                    "turn_seconds",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="seconds for a turn",
                    ),
                ),
                (
                    "grace_minutes",
                    models.PositiveSmallIntegerField(
                        default=15,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(120),
                        ],
                        verbose_name="minutes to wait for latecomers",
                    ),
                ),
                (
                    "absence",
                    models.CharField(
                        choices=[
                            ("forfeit", "It forfeits"),
                            ("computer", "The computer plays for it"),
                        ],
                        default="forfeit",
                        max_length=10,
                        verbose_name="when a side does not turn up",
                    ),
                ),
                ("house_rules", models.JSONField(blank=True, default=dict)),
                (
                    "box",
                    models.JSONField(
                        blank=True, default=dict, help_text="Empty for the standard cards."
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("league", "League"),
                            ("cup", "Knock-out cup"),
                            ("groups", "Groups, then a knock-out"),
                            ("swiss", "Swiss"),
                        ],
                        default="league",
                        max_length=10,
                        verbose_name="format",
                    ),
                ),
                (
                    "legs",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Once"), (2, "Home and away"), (3, "3 times"), (4, "4 times")],
                        default=1,
                        verbose_name="teams meet",
                    ),
                ),
                (
                    "groups",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="One group makes a league with play-offs.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(26),
                        ],
                        verbose_name="groups",
                    ),
                ),
                (
                    "qualifiers",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(64),
                        ],
                        verbose_name="teams that go through from each group",
                    ),
                ),
                (
                    "best_of_the_rest",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(25),
                        ],
                        verbose_name="best next-placed teams that also go through",
                    ),
                ),
                (
                    "tie_legs",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Once"), (2, "Home and away")],
                        default=1,
                        help_text="The final and the match for third place are always single matches.",
                        verbose_name="a knock-out tie is played",
                    ),
                ),
                (
                    "third_place",
                    models.BooleanField(default=False, verbose_name="play a match for third place"),
                ),
                (
                    "swiss_rounds",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Left empty, as many as it takes to find a winner.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "win_points",
                    models.SmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="points for a win",
                    ),
                ),
                (
                    "draw_points",
                    models.SmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="points for a draw",
                    ),
                ),
                (
                    "loss_points",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="points for a loss",
                    ),
                ),
                (
                    "forfeit_points",
                    models.SmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-99),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="points for a side that forfeits",
                    ),
                ),
                (
                    "forfeit_goals",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="goals awarded for a forfeit",
                    ),
                ),
                (
                    "tiebreaks",
                    models.JSONField(blank=True, default=leagues.models.options.default_tiebreaks),
                ),
                (
                    "promoted",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(64),
                        ],
                        verbose_name="teams promoted",
                    ),
                ),
                (
                    "play_off_places",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(64),
                        ],
                        verbose_name="play-off places below them",
                    ),
                ),
                (
                    "relegated",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(64),
                        ],
                        verbose_name="teams relegated",
                    ),
                ),
                ("slug", models.SlugField(max_length=80, unique=True)),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "listed",
                    models.BooleanField(
                        default=True,
                        help_text="An unlisted competition is seen only by those who have its link.",
                        verbose_name="show it in the lists",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("entries", "Taking entries"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                        ],
                        default="entries",
                        max_length=10,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Raised by every change."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "co_organisers",
                    models.ManyToManyField(
                        blank=True, related_name="co_organised", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "division_above",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="division_below",
                        to="leagues.competition",
                        verbose_name="division above",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="organised",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
                (
                    "previous_season",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="next_season",
                        to="leagues.competition",
                    ),
                ),
            ],
            options={
                "verbose_name": "competition",
                "verbose_name_plural": "competitions",
                "ordering": ["-created_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="2 for the club's second team."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("requested", "Awaiting approval"),
                            ("confirmed", "Entered"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="confirmed",
                        max_length=10,
                    ),
                ),
                (
                    "seed",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Set by the organiser.", null=True
                    ),
                ),
                (
                    "drawn_as",
                    models.PositiveSmallIntegerField(default=0, help_text="Its place in the draw."),
                ),
                ("group", models.PositiveSmallIntegerField(default=0)),
                (
                    "withdrew_early",
                    models.BooleanField(default=False, help_text="Before any knock-out was set."),
                ),
                (
                    "fate",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("keep", "Keep its results; it forfeits the matches still to play"),
                            ("void", "Void all its matches"),
                            ("forfeit", "Forfeit all its matches, played or not"),
                        ],
                        help_text="Once withdrawn.",
                        max_length=7,
                    ),
                ),
                (
                    "aliases",
                    models.JSONField(default=list, help_text="Keys of its other names in imports."),
                ),
                ("final_rank", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="leagues.club",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="leagues.competition",
                    ),
                ),
                (
                    "replaces",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="replaced_by",
                        to="leagues.entry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "ordering": ["club__name_key", "number", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "points",
                    models.SmallIntegerField(
                        help_text="Write -3 to take three away.",
                        validators=[
                            django.core.validators.MinValueValidator(-999),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="points",
                    ),
                ),
                ("reason", models.CharField(max_length=200, verbose_name="reason")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="leagues.entry",
                        verbose_name="team",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "tie",
                    models.PositiveSmallIntegerField(
                        help_text="Its number in the bracket.", null=True
                    ),
                ),
                ("leg", models.PositiveSmallIntegerField(default=1)),
                (
                    "is_decider",
                    models.BooleanField(default=False, help_text="The first goal wins."),
                ),
                (
                    "venue",
                    models.CharField(
                        choices=[("online", "Online"), ("in_person", "At a real table")],
                        default="online",
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("scheduled", "To come"),
                            ("postponed", "Postponed"),
                            ("open", "Table open"),
                            ("playing", "Live"),
                            ("reported", "To be confirmed"),
                            ("disputed", "Disputed"),
                            ("finished", "Finished"),
                            ("void", "Cancelled"),
                        ],
                        default="scheduled",
                        max_length=10,
                    ),
                ),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                (
                    "time_known",
                    models.BooleanField(default=True, help_text="An import may give only the day."),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Raised whenever it is moved."
                    ),
                ),
                ("reminders_sent", models.PositiveSmallIntegerField(default=0)),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True, help_text="When the sweep next looks.", null=True
                    ),
                ),
                (
                    "claimed_at",
                    models.DateTimeField(
                        blank=True, help_text="When a task was queued.", null=True
                    ),
                ),
                (
                    "waiting_since",
                    models.DateTimeField(blank=True, help_text="Start of the grace.", null=True),
                ),
                (
                    "away",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="away_fixtures",
                        to="leagues.entry",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fixtures",
                        to="leagues.competition",
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="home_fixtures",
                        to="leagues.entry",
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("starts_at"), nulls_last=True), "pk"],
            },
        ),
        migrations.CreateModel(
            name="Forecast",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The competition's, when it was last checked."
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        help_text="A digest of what it was simulated from.", max_length=64
                    ),
                ),
                ("chances", models.JSONField(help_text="By entry, the chance of each place.")),
                (
                    "competition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forecast",
                        to="leagues.competition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=40)),
                ("facts", models.JSONField(default=dict)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="leagues.competition",
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="log",
                        to="leagues.fixture",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60, verbose_name="name")),
                ("is_captain", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                ("left_at", models.DateTimeField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="leagues.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "member",
                "verbose_name_plural": "members",
                "ordering": ["-is_captain", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("available", models.BooleanField(null=True)),
                (
                    "picked",
                    models.BooleanField(default=False, help_text="In the captain's line-up."),
                ),
                (
                    "seen_at",
                    models.DateTimeField(
                        help_text="Last seen waiting at the open table.", null=True
                    ),
                ),
                ("ready", models.BooleanField(default=False)),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendances",
                        to="leagues.fixture",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendances",
                        to="leagues.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="applications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="applications",
                        to="leagues.club",
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        help_text="The name they say is theirs.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leagues.member",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=500)),
                (
                    "side",
                    models.CharField(
                        blank=True,
                        choices=[("home", "Home"), ("away", "Away")],
                        help_text="Who offers.",
                        max_length=4,
                    ),
                ),
                ("offered", models.JSONField(default=list)),
                (
                    "venue",
                    models.CharField(
                        blank=True,
                        choices=[("online", "Online"), ("in_person", "At a real table")],
                        max_length=10,
                    ),
                ),
                (
                    "is_open",
                    models.BooleanField(default=False, help_text="The offer awaits an answer."),
                ),
                ("accepted", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="leagues.fixture",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.IntegerField()),
                ("matches", models.PositiveIntegerField()),
                (
                    "history",
                    models.JSONField(help_text="The points before any match, and after each."),
                ),
                (
                    "club",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating",
                        to="leagues.club",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-points", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Result",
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
                            ("played", "Played"),
                            ("conceded", "Given up"),
                            ("forfeit", "Forfeit"),
                            ("awarded", "Awarded"),
                        ],
                        default="played",
                        max_length=10,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("home", "home"),
                            ("away", "away"),
                            ("draw", "draw"),
                            ("both_lose", "both_lose"),
                        ],
                        max_length=10,
                    ),
                ),
                ("home_goals", models.PositiveSmallIntegerField()),
                ("away_goals", models.PositiveSmallIntegerField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("table", "Table"),
                            ("captains", "Captains"),
                            ("organiser", "Organiser"),
                            ("import", "Import"),
                            ("withdrawal", "Withdrawal"),
                        ],
                        max_length=10,
                    ),
                ),
                ("is_rated", models.BooleanField(default=False)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("recorded_at", models.DateTimeField(auto_now_add=True)),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="leagues.fixture",
                    ),
                ),
                (
                    "recorded_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="fixture",
            name="result",
            field=models.OneToOneField(
                blank=True,
                help_text="The version that counts.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="stands_for",
                to="leagues.result",
            ),
        ),
        migrations.CreateModel(
            name="RosterPlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roster_places",
                        to="leagues.competition",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roster",
                        to="leagues.entry",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roster_places",
                        to="leagues.member",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="roster_places",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(help_text="Runs on from one stage to the next."),
                ),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("was_moved", models.BooleanField(default=False)),
                (
                    "teams_left",
                    models.PositiveSmallIntegerField(
                        help_text="In a knock-out; 2: final.", null=True
                    ),
                ),
                (
                    "leg",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="1 or 2, where a tie has two."
                    ),
                ),
                (
                    "bye",
                    models.ForeignKey(
                        help_text="In a Swiss round.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="byes",
                        to="leagues.entry",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="leagues.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="fixture",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="fixtures",
                to="leagues.round",
            ),
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by_lots", models.BooleanField()),
                ("order", models.JSONField(help_text="Ids of entries, the best first.")),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rulings",
                        to="leagues.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Scoresheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "side",
                    models.CharField(
                        blank=True,
                        choices=[("home", "Home"), ("away", "Away")],
                        help_text="Empty: organiser.",
                        max_length=4,
                    ),
                ),
                (
                    "no_show",
                    models.BooleanField(default=False, help_text="The other side never came."),
                ),
                (
                    "was_postponed",
                    models.BooleanField(default=False, help_text="And is again, if torn up."),
                ),
                ("opened_at", models.DateTimeField(auto_now_add=True)),
                ("submitted_at", models.DateTimeField(null=True)),
                ("objection", models.CharField(blank=True, max_length=200)),
                (
                    "fixture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scoresheet",
                        to="leagues.fixture",
                    ),
                ),
                (
                    "kept_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NotedGoal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "side",
                    models.CharField(choices=[("home", "Home"), ("away", "Away")], max_length=4),
                ),
                ("table", models.PositiveSmallIntegerField(default=1)),
                (
                    "scorer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.member",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="goals",
                        to="leagues.scoresheet",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(default=1)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("league", "League"),
                            ("swiss", "Swiss"),
                            ("knockout", "Knockout"),
                        ],
                        default="league",
                        max_length=10,
                    ),
                ),
                (
                    "imported",
                    models.BooleanField(
                        default=False, help_text="More fixtures may be yet to come."
                    ),
                ),
                (
                    "slots",
                    models.JSONField(
                        default=list, help_text="A knock-out's first round: ids, or null."
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="leagues.competition",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="round",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="leagues.stage",
            ),
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "set_aside",
                    models.BooleanField(
                        default=False, help_text="Replayed, or overtaken by a ruling."
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="leagues.fixture",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="table",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="GoalPile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "side",
                    models.CharField(choices=[("home", "Home"), ("away", "Away")], max_length=4),
                ),
                ("cards", models.JSONField(default=list)),
                ("move", models.PositiveIntegerField(null=True)),
                (
                    "scorer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="goal_piles",
                        to="leagues.member",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="goal_piles",
                        to="leagues.result",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="goal_piles",
                        to="leagues.table",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "side",
                    models.CharField(choices=[("home", "Home"), ("away", "Away")], max_length=4),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearance",
                        to="games.seat",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        help_text="Empty: stand-in.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="leagues.member",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="leagues.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="Of the competition to create.", max_length=100
                    ),
                ),
                ("time_zone", models.CharField(max_length=64)),
                ("data", models.BinaryField()),
                (
                    "layout",
                    models.JSONField(
                        help_text="The organiser's own header row and columns.", null=True
                    ),
                ),
                (
                    "left_out",
                    models.JSONField(
                        default=list, help_text="The names of the sheets not to read."
                    ),
                ),
                (
                    "merges",
                    models.JSONField(
                        default=dict, help_text="For a name's key, the name that it means."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("checking", "Checking"),
                            ("saving", "Saving"),
                            ("saved", "Saved"),
                        ],
                        default="checking",
                        max_length=10,
                    ),
                ),
                ("problems", models.JSONField(default=list)),
                (
                    "due_at",
                    models.DateTimeField(help_text="When to queue the saving again.", null=True),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "competition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="leagues.competition",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "registered")),
                fields=("name_key", "town_key"),
                name="one_registered_club_a_name_and_town",
            ),
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.UniqueConstraint(
                fields=("keeper", "kind", "name_key", "town_key"), name="one_kept_club_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "registered"), _negated=True),
                    ("keeper", None),
                    _connector="OR",
                ),
                name="registered_clubs_are_free",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("competition", "club", "number"), name="each_team_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("club", "user"), name="one_membership_a_club"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_captain", False),
                    models.Q(("left_at", None), ("user__isnull", False)),
                    _connector="OR",
                ),
                name="captains_can_sign_in",
            ),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(
                fields=("fixture", "member"), name="one_attendance_a_member"
            ),
        ),
        migrations.AddConstraint(
            model_name="application",
            constraint=models.UniqueConstraint(fields=("club", "user"), name="one_request_a_club"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_open", True)), fields=("fixture",), name="one_open_offer"
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("club__isnull", False), ("user", None)),
                    models.Q(("club", None), ("user__isnull", False)),
                    _connector="OR",
                ),
                name="rates_a_user_or_a_club",
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "forfeit"), ("verdict", "draw"), _negated=True),
                name="a_forfeit_is_never_a_draw",
            ),
        ),
        migrations.AddConstraint(
            model_name="rosterplace",
            constraint=models.UniqueConstraint(
                fields=("competition", "member"), name="one_roster_a_member"
            ),
        ),
        migrations.AddConstraint(
            model_name="rosterplace",
            constraint=models.UniqueConstraint(
                fields=("competition", "user"), name="one_roster_a_user"
            ),
        ),
        migrations.AddIndex(
            model_name="fixture",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="fixtures_due",
            ),
        ),
        migrations.AddIndex(
            model_name="fixture",
            index=models.Index(fields=["competition", "status"], name="fixtures_by_status"),
        ),
        migrations.AddIndex(
            model_name="fixture",
            index=models.Index(fields=["status", "starts_at"], name="fixtures_by_time"),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.UniqueConstraint(
                fields=("competition", "tie", "leg"), name="each_leg_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.CheckConstraint(
                condition=models.Q(("home", models.F("away")), _negated=True),
                name="two_different_teams",
            ),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("result__isnull", False), ("status", "finished")),
                    models.Q(models.Q(("status", "finished"), _negated=True), ("result", None)),
                    _connector="OR",
                ),
                name="finished_means_a_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                fields=("competition", "number"), name="each_stage_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("competition", "number"), name="each_round_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("set_aside", False)),
                fields=("fixture", "number"),
                name="each_table_once",
            ),
        ),
    ]
