from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.engine.cards import Team, team_of
from games.models.game import Game

MISSES_BEFORE_STAND_IN = 3


class Level(models.TextChoices):
    BEGINNER = "beginner", gettext_lazy("Beginner")
    CLUB = "club", pgettext_lazy("robot level", "Club player")
    EXPERT = "expert", gettext_lazy("Expert")


class Phrase(models.TextChoices):
    HELLO = "hello", gettext_lazy("Hello!")
    GOOD_LUCK = "good_luck", gettext_lazy("Have a good match!")
    WELL_PLAYED = "well_played", gettext_lazy("Well played!")
    CLOSE = "close", gettext_lazy("That was close!")
    PLAY_ON = "play_on", gettext_lazy("Let us play on.")
    THANKS = "thanks", gettext_lazy("Thanks for the match!")


class Seat(models.Model):
    class Wish(models.TextChoices):
        PAUSE = "pause"
        RESIGN = "resign"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(gettext_lazy("name"), max_length=80, blank=True)
    shirt = models.PositiveSmallIntegerField(default=0, help_text="Its number before the dice.")
    side_name = models.CharField(max_length=100, blank=True, help_text="The club, in a fixture.")
    at_home = models.BooleanField(default=False, help_text="Of the home side, in a fixture.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="seats",
        verbose_name=gettext_lazy("account"),
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    device = models.CharField(max_length=32, blank=True, help_text="A guest key, if it is shared.")
    has_device = models.BooleanField(default=False, help_text="It was passed to this seat last.")
    bot = models.CharField(max_length=10, choices=Level, blank=True)
    is_host = models.BooleanField(default=False)
    dice = models.JSONField(default=list, help_text="The pips of each of this seat's throws.")
    auto_discard = models.BooleanField(default=False)
    kept_cards = models.JSONField(default=list, help_text="No automatic discard takes these.")
    time_zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    last_move = models.PositiveIntegerField(default=0, help_text="Their own, in a match over days.")
    missed_turns = models.PositiveSmallIntegerField(default=0)
    away_since = models.DateTimeField(null=True, help_text="The first of the missed turns.")
    wish = models.CharField(max_length=6, choices=Wish, blank=True, help_text="Awaits agreement.")
    phrase = models.CharField(max_length=12, choices=Phrase, blank=True)
    spoke_at = models.DateTimeField(null=True)

    # Counted at the final whistle, so that a player's page replays nothing.
    goals = models.PositiveSmallIntegerField(default=0)
    saves = models.PositiveSmallIntegerField(default=0)
    longest_pile = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = gettext_lazy("seat")
        verbose_name_plural = gettext_lazy("seats")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_user"),
            models.UniqueConstraint(
                fields=["game", "guest"], condition=~Q(guest=""), name="one_seat_a_guest"
            ),
        ]

    def __str__(self) -> str:
        if self.name:
            # A guest may type any name, an account's included.
            return _("%(name)s (guest)") % {"name": self.name} if self.guest else self.name
        label = _("Robot %(number)s") if self.bot else _("Player %(number)s")
        return label % {"number": self.shirt or self.number + 1}

    @property
    def team(self) -> Team:
        return team_of(self.number)

    @property
    def is_free(self) -> bool:
        return not (self.user_id or self.guest or self.bot)

    @property
    def person(self) -> int | str:
        return self.user_id or self.guest

    @property
    def has_a_say(self) -> bool:
        """A person who is at the table."""
        return not self.bot and not self.has_stand_in

    @property
    def has_stand_in(self) -> bool:
        return self.missed_turns >= MISSES_BEFORE_STAND_IN

    def rivals_among(self, seats: list["Seat"]) -> str:
        """Their club, or else their names."""
        rivals = [seat for seat in seats if seat.team is not self.team]
        return rivals[0].side_name or ", ".join(map(str, rivals))
