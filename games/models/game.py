import secrets
from collections.abc import Iterable

from django.conf import settings
from django.db import connection, models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.engine.cards import TABLE_SIZES, Card, Team
from games.engine.events import Stoppage
from games.engine.house_rules import HouseRules
from games.engine.record import Ending, Record

_ACTIONS = """
    SELECT action FROM games_move
    WHERE game_id = %s AND number > %s AND number <= %s ORDER BY number
"""


def new_key() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


class Game(models.Model):
    """One match at one table. Its deck and its moves are the truth; the rest follows from them."""

    class Kind(models.TextChoices):
        FIXTURE = "fixture"
        FRIENDLY = "friendly"
        TUTORIAL = "tutorial"
        DAILY = "daily"
        RETRY = "retry"
        """Played on from a position of another match."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        TOSS = "toss"
        PLAYING = "playing"
        PAUSED = "paused"
        ADJOURNED = "adjourned"
        """Like a pause, but the players cannot end it."""
        OVER = "over"
        CLOSED = "closed"

    key = models.CharField(
        _("address"), max_length=12, unique=True, default=new_key, editable=False
    )
    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)

    # How the table presents whatever it belongs to, which this app knows nothing about.
    title = models.CharField(max_length=200, blank=True)
    parent_url = models.CharField(max_length=200, blank=True)
    parent_channels = models.CharField(max_length=100, blank=True, help_text="Told of each goal.")

    is_public = models.BooleanField(default=False, help_text="Listed, while it waits for players.")
    is_rated = models.BooleanField(default=False)
    invited = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="challenges",
        help_text="Only they may take the free seat.",
    )
    host_seen_at = models.DateTimeField(null=True)
    daily_deal = models.ForeignKey(
        "DailyDeal", models.PROTECT, null=True, related_name="games", help_text="It has that deck."
    )

    size = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    golden_goal = models.BooleanField(default=False)
    adjourned_at_toss = models.BooleanField(default=False, help_text="So it goes on from there.")
    walk_outs = models.BooleanField(default=False, help_text="A side that stays away loses.")
    turn_seconds = models.PositiveSmallIntegerField(help_text="0 means no clock.")
    length = models.DurationField(null=True, help_text="Makes it a match over days, this long.")
    blanc_bank = models.DurationField(null=True)
    vert_bank = models.DurationField(null=True)
    banks_as_of = models.DateTimeField(null=True)
    awaited_seat = models.PositiveSmallIntegerField(null=True, help_text="Its side's bank runs.")
    pace_ms = models.PositiveIntegerField(help_text="The pause before each move of a bot.")

    deck = models.JSONField()
    dealer = models.PositiveSmallIntegerField(default=0)
    version = models.PositiveIntegerField(default=0, help_text="The number of moves made.")
    blanc_goals = models.PositiveSmallIntegerField(default=0)
    vert_goals = models.PositiveSmallIntegerField(default=0)
    stoppage = models.CharField(max_length=12, blank=True)
    stopped_against = models.CharField(max_length=5, blank=True)

    due_at = models.DateTimeField(null=True, help_text="When the server next moves by itself.")
    on_clock = models.BooleanField(default=False, help_text="`due_at` is a person's deadline.")
    created_at = models.DateTimeField(_("date"), auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch_of")

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="games_due"),
            models.Index(fields=["id"], condition=Q(status="waiting"), name="games_waiting"),
            models.Index(fields=["id"], condition=Q(is_rated=True), name="games_rated"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(size__in=TABLE_SIZES), name="game_size"),
            models.CheckConstraint(condition=Q(dealer__lt=F("size")), name="dealer_is_seated"),
            models.CheckConstraint(
                condition=Q(due_at=None) | Q(status__in=["toss", "playing", "paused"]),
                name="only_running_games_are_due",
            ),
        ]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("games:table", args=[self.key])

    @property
    def channel(self) -> str:
        return f"game:{self.pk}"

    @property
    def rules(self) -> HouseRules:
        return HouseRules(**self.options)

    @property
    def is_over_days(self) -> bool:
        return self.length is not None

    @property
    def is_dealt(self) -> bool:
        return (
            self.status not in {self.Status.WAITING, self.Status.TOSS}
            and not self.adjourned_at_toss
        )

    @property
    def has_ended(self) -> bool:
        return self.status in {self.Status.OVER, self.Status.CLOSED}

    def goals_of(self, team: Team) -> int:
        return self.blanc_goals if team is Team.BLANC else self.vert_goals

    @property
    def ending(self) -> Ending | None:
        if not self.stoppage:
            return None
        return Ending(Stoppage(self.stoppage), Team(self.stopped_against))

    @property
    def how_it_stopped(self) -> str:
        """Where the score alone would mislead."""
        words: dict[str, object] = {
            Stoppage.RESIGNED: _("Resigned: %s"),
            Stoppage.WALKED_OUT: _("Left the table: %s"),
        }
        if self.stoppage not in words:
            return ""
        return str(words[self.stoppage]) % ", ".join(
            str(seat) for seat in self.seats.all() if seat.team == self.stopped_against
        )

    @property
    def winner(self) -> Team | None:
        if self.ending:
            return self.ending.loser.rival
        if self.blanc_goals == self.vert_goals:
            return None
        return max(Team, key=self.goals_of)

    def actions(self, after: int = 0) -> list[str]:
        """As of `version`, even if others have moved since this row was read."""
        with connection.cursor() as cursor:  # for the reason given in `quick_queries`
            cursor.execute(_ACTIONS, [self.pk, after, self.version])
            return [action for (action,) in cursor.fetchall()]

    def record(self) -> Record:
        return self.record_of(self.actions())

    def record_of(self, actions: Iterable[str]) -> Record:
        return Record(
            seats=self.size,
            dealer=self.dealer,
            deck=tuple(map(Card, self.deck)),
            actions=tuple(actions),
            rules=self.rules,
            ended=self.ending,
        )


class Move(models.Model):
    class By(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        STAND_IN = "stand_in"
        AUTOMATIC = "automatic"
        """A forced discard that a person left to the server."""
        REFEREE = "referee"
        """A move with no choice in it, or none that could change the score."""
        COPIED = "copied"
        """From the match that is being tried again."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    action = models.CharField(max_length=30)
    by = models.CharField(max_length=10, choices=By)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="each_move_once")]

    def __str__(self) -> str:
        return f"{self.number}. {self.action}"
