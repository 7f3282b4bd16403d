"""What a kind of stage must say of itself, and what it may leave as it is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, overload

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from leagues.models import Competition, Entry, Fixture, Stage
from leagues.models.fixtures import FixtureQuerySet
from leagues.rules.outcomes import Outcome
from leagues.rules.standings import Rulebook
from leagues.rules.tiebreaks import Criterion
from leagues.stages import zones
from leagues.stages.ranking import Ranking
from leagues.stages.table_rows import LeagueTable, Row, Standings

T = TypeVar("T")


class Setting(Generic[T]):
    """One of a kind's own options. It is kept in `stage_options`, so it needs no migration."""

    def __init__(self, default: T, field: forms.Field) -> None:
        self.default, self._field = default, field
        field.initial, field.label = default, capfirst(field.label)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, stage: None, owner: type) -> "Setting[T]": ...
    @overload
    def __get__(self, stage: "StageKind", owner: type) -> T: ...
    def __get__(self, stage: "StageKind | None", owner: type) -> Any:
        return stage.competition.stage_options.get(self.name, self.default) if stage else self

    def form_field(self) -> forms.Field:
        return deepcopy(self._field)


MEETINGS = [(1, _("Once")), (2, _("Home and away")), (3, _("3 times")), (4, _("4 times"))]


class StageKind(ABC):
    """An instance is one competition's stage. Whoever makes it write holds the competition's lock.

    It keeps what it has read, so make a new one after a change.
    """

    title: ClassVar[Any]
    template: ClassVar[str]
    """With three partials: `page` for its tab, `embed` for a frame, and `screen` for a hall."""
    settings: ClassVar[tuple[str, ...]] = ()
    """The names of those that its organiser is asked for."""
    first_tiebreaks: ClassVar[tuple[Criterion, ...]] = ()
    start_label: ClassVar[Any] = _("Draw the fixtures")
    has_table: ClassVar[bool] = False
    has_calendar: ClassVar[bool] = True
    takes_challenges: ClassVar[bool] = False
    pairs_on_request: ClassVar[bool] = False
    is_for_play_off_places: ClassVar[bool] = False
    can_be_imported: ClassVar[bool] = False
    can_be_forecast: ClassVar[bool] = False

    # Asked of every new competition, before its format has had a say.
    legs = Setting(1, forms.TypedChoiceField(label=_("teams meet"), choices=MEETINGS, coerce=int))

    def __init__(self, competition: Competition, number: int) -> None:
        self.competition, self.number = competition, number

    @cached_property
    def row(self) -> Stage | None:
        """None until it is drawn."""
        return self.competition.stages.filter(number=self.number).first()

    # Drawing

    def set_up(self) -> None:  # noqa: B027
        """Suit a new competition's other settings to it."""

    @property
    def fixed_settings(self) -> Collection[str]:
        """Those that can no longer be changed."""
        return self.settings if self.competition.is_drawn else ()

    @abstractmethod
    def draw(self, teams: Sequence[Entry], only: slice) -> None:
        """Make the first stage. A preview needs `only` those rounds' fixtures."""

    def going_through(self, teams: int) -> int:
        """How many of them the next stage must have rounds for."""
        return 0

    def set_aside_rounds(self, teams: int) -> None:  # noqa: B027
        """Make a later stage, whose teams are not known yet."""

    # Playing

    def advance(self, before: Ranking | None, reset_by: User | None) -> None:  # noqa: B027
        """Bring its fixtures in line with the results. `before` is the last stage's, if settled."""

    def pair_now(self) -> None:  # noqa: B027
        """For a kind that `pairs_on_request`."""

    @abstractmethod
    def rank(self, before: Ranking | None) -> Ranking | None:
        """None while it is being played. It changes nothing."""

    @property
    def is_played(self) -> bool:
        return True

    @property
    def is_seeded(self) -> bool:
        """Its teams have their places, so the results that led to it stand."""
        return bool(self.row and self.row.slots)

    @property
    def has_a_winner(self) -> bool:
        return False

    @property
    def takes_late_entries(self) -> bool:
        """In a place that someone has left, or the bye."""
        return False

    @property
    def takes_newcomers(self) -> bool:
        """Any number of them, who are simply among those to be paired from then on."""
        return False

    @property
    def can_be_sat_out(self) -> bool:
        return self.pairs_on_request

    @property
    def lacks_fixtures(self) -> bool:
        return False

    def in_play(self) -> FixtureQuerySet:
        """The matches still to be finished, without any that have been given up."""
        return self.competition.fixtures.pending()

    def has_moved_on_from(self, fixture: Fixture) -> bool:
        """Then someone who is brought back does not get to play it."""
        return False

    def undecided(self) -> list[Fixture]:
        """Finished matches that hold it up until the organiser rules on them."""
        return []

    def snapshot(self) -> Any:
        """What `warnings_since` needs to remember, before a change is previewed."""
        return None

    def warnings_since(self, snapshot: Any) -> list[str]:
        return []

    # Its standings

    def places(self) -> dict[int, int]:
        """Each team's place for now, in a kind that has an order but no table."""
        return {}

    def byes(self) -> list[tuple[int, int]]:
        """The team and the round of each that counts as a win."""
        return []

    def lines(self, rows: Sequence[Row]) -> zones.Lines:
        competition = self.competition
        through = competition.promoted + competition.play_off_places
        return zones.Lines(competition.promoted, through, zones.staying_up(competition, rows))

    def mark_zones(
        self, tables: Sequence[LeagueTable], outcomes: Sequence[Outcome], rulebook: Rulebook
    ) -> None:
        for table in tables:
            zones.mark(table.rows, self.lines(table.rows))

    def next_placed(self, shown: Standings) -> LeagueTable | None:
        """A further table, of teams that are ranked across the others."""
        return None
