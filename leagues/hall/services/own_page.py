"""What a player needs to know, and can do, right now."""

from dataclasses import dataclass
from functools import cached_property

from canonniers_site.accounts.models import User
from leagues.common.permissions import Role, may_answer_sheet, may_keep_sheet, role_in
from leagues.common.scores import with_live_scores
from leagues.competitions.services import check_in
from leagues.fixtures.services import one_device, scoresheets
from leagues.models import Entry, Fixture, Scoresheet
from leagues.stages.formats import Format
from leagues.stages.kind import StageKind
from leagues.stages.knockout import Knockout
from leagues.stages.ladder import Ladder

RESULTS_SHOWN = 10


@dataclass
class OwnPage:
    entry: Entry
    user: User

    @cached_property
    def stage(self) -> StageKind:
        return Format(self.entry.competition).first

    @cached_property
    def fixture(self) -> Fixture | None:
        theirs = self.stage.in_play().of_team(self.entry).for_display()
        return next(iter(with_live_scores(theirs.order_by("round__number")[:1])), None)

    @property
    def rival(self) -> Entry | None:
        fixture = self.fixture
        return fixture.team(fixture.side_of(self.entry.pk).other) if fixture else None

    @cached_property
    def sheet(self) -> Scoresheet | None:
        return scoresheets.sheet_of(self.fixture) if self.fixture else None

    @cached_property
    def _role(self) -> Role:
        assert self.fixture
        return role_in(self.fixture, self.user)

    @property
    def may_report(self) -> bool:
        fixture = self.fixture
        if fixture is None or scoresheets.is_early(fixture):
            return False
        return may_keep_sheet(self._role, fixture, self.sheet)

    @property
    def may_answer(self) -> bool:
        return self.fixture is not None and may_answer_sheet(self._role, self.fixture, self.sheet)

    @property
    def may_share_a_device(self) -> bool:
        return self.fixture is not None and one_device.is_possible(self.fixture)

    @property
    def results(self) -> list[Fixture]:
        played = self.entry.competition.fixtures.of_team(self.entry).exclude(result=None)
        return list(played.for_display().order_by("-result")[:RESULTS_SHOWN])

    @property
    def has_the_bye(self) -> bool:
        paired = self.entry.competition.rounds.filter(fixtures__isnull=False).last()
        return paired is not None and paired.bye_id == self.entry.pk

    @property
    def is_out(self) -> bool:
        format_ = Format(self.entry.competition)
        if isinstance(stage := format_.current, Knockout):
            return not stage.is_still_in(self.entry)
        has_more = self.fixture or self.stage.takes_newcomers or format_.has_later_stage
        return self.entry.competition.is_drawn and not has_more

    @property
    def must_check_in(self) -> bool:
        return self.entry.competition.checks_in and not check_in.is_in(self.entry)

    @property
    def is_check_in_open(self) -> bool:
        return check_in.is_open(self.entry.competition)

    @property
    def place(self) -> int | None:
        return self.stage.places().get(self.entry.pk)

    @property
    def within_reach(self) -> list[tuple[int, Entry, str]]:
        """On a ladder: their places, and why each cannot be challenged, if so."""
        if not isinstance(ladder := self.stage, Ladder):
            return []
        places = ladder.places()
        above = ladder.within_reach(self.entry)
        return [(places[each.pk], each, ladder.why_not(self.entry, each)) for each in above]
