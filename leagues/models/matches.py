"""Who comes to a fixture, and the tables at which it is played online."""

from django.db import models
from django.db.models import Exists, OuterRef, Q

from games.engine.cards import Team
from games.models import Game, Seat
from leagues.models.clubs import Member
from leagues.models.fixtures import Fixture, Side
from leagues.rules.outcomes import Verdict


class Attendance(models.Model):
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="attendances")
    member = models.ForeignKey(Member, models.CASCADE, related_name="attendances")
    available = models.BooleanField(null=True)
    picked = models.BooleanField(default=False, help_text="In the captain's line-up.")
    board = models.PositiveSmallIntegerField(null=True, help_text="The table they are picked for.")
    seen_at = models.DateTimeField(null=True, help_text="Last seen waiting at the open table.")
    ready = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fixture", "member"], name="one_attendance_a_member")
        ]

    def __str__(self) -> str:
        return f"{self.member} at {self.fixture}"


class FixtureTableQuerySet(models.QuerySet["FixtureTable"]):
    def with_scores(self) -> "FixtureTableQuerySet":
        """Those that count. The dice winner picks a colour, and the first seat plays in white."""
        white = Appearance.objects.filter(table=OuterRef("pk"), seat__number=0, side=Side.HOME)
        counted = self.filter(set_aside=False).select_related("game")
        return counted.annotate(home_is_white=Exists(white))

    def in_play(self) -> "FixtureTableQuerySet":
        """The same, with their players."""
        return self.with_scores().prefetch_related("appearances__seat")


class FixtureTable(models.Model):
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, related_name="table")
    set_aside = models.BooleanField(default=False, help_text="Replayed, or overtaken by a ruling.")

    objects = FixtureTableQuerySet.as_manager()

    home_is_white: bool  # set by `with_scores`

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(
                fields=["fixture", "number"], condition=Q(set_aside=False), name="each_table_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.fixture}, table {self.number}"

    def colour_of(self, side: Side) -> Team:
        return Team.BLANC if self.home_is_white == (side == Side.HOME) else Team.VERT

    @property
    def verdict(self) -> Verdict:
        if self.game.winner is None:
            return Verdict.DRAW
        return Verdict.HOME if self.game.winner is self.colour_of(Side.HOME) else Verdict.AWAY

    @property
    def line_ups(self) -> list[list[Seat]]:
        return [
            [each.seat for each in self.appearances.all() if each.side == side] for side in Side
        ]

    @property
    def score(self) -> tuple[int, int]:
        home = self.colour_of(Side.HOME)
        return self.game.goals_of(home), self.game.goals_of(home.rival)


class Appearance(models.Model):
    table = models.ForeignKey(FixtureTable, models.CASCADE, related_name="appearances")
    seat = models.OneToOneField(Seat, models.PROTECT, related_name="appearance")
    side = models.CharField(max_length=4, choices=Side)
    member = models.ForeignKey(
        Member, models.PROTECT, null=True, related_name="appearances", help_text="Empty: stand-in."
    )

    def __str__(self) -> str:
        return str(self.seat)
