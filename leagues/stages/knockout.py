"""A knock-out: a whole cup, or what follows a table."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import ClassVar

from django import forms
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from leagues.common import notices
from leagues.models import Entry, Fixture, Stage
from leagues.rules.bracket import Open, bracket_size, seeded_slots
from leagues.rules.club_mates import kept_apart
from leagues.rules.groups import Levels, straddling
from leagues.stages import bracket_boxes, tie_fixtures
from leagues.stages.bracket import Bracket
from leagues.stages.kind import MEETINGS, Setting, StageKind
from leagues.stages.ranking import Ranking
from leagues.stages.rounds import add_stage

VACANT: list[int] = []  # at the head of a ranking with no champion


SERIES = [(3, _("Best of three")), (5, _("Best of five"))]


class Knockout(StageKind):
    title = _("Bracket")
    template = "leagues/stages/knockout.html"
    settings: ClassVar[tuple[str, ...]] = ("tie_legs", "final_legs", "third_place")

    tie_legs = Setting(
        1,
        forms.TypedChoiceField(
            label=_("a knock-out tie is played"),
            choices=[*MEETINGS[:2], *SERIES],
            coerce=int,
            help_text=_("The final and the match for third place are never home and away."),
        ),
    )
    final_legs = Setting[int | None](
        None,
        forms.TypedChoiceField(
            label=_("the final is played"),
            choices=[("", _("Like the other ties")), MEETINGS[0], *SERIES],
            coerce=int,
            empty_value=None,
            required=False,
        ),
    )
    third_place = Setting(
        False, forms.BooleanField(label=_("play a match for third place"), required=False)
    )

    @cached_property
    def bracket(self) -> Bracket:
        slots, legs = self.row.slots if self.row else [], self.tie_legs
        final_legs = self.final_legs or (1 if legs == 2 else legs)
        return Bracket(self.competition, slots, legs, final_legs, self.third_place)

    @cached_property
    def boxes(self) -> dict[str, list[bracket_boxes.Box]]:
        return bracket_boxes.by_round(self.bracket, self.bracket.ties)

    @property
    def sides(self) -> list[dict[str, list[bracket_boxes.Box]]]:
        """Its boxes, in the rows in which a wide page shows them."""
        return [self.boxes]

    @property
    def latest_rounds(self) -> dict[str, list[Fixture]]:
        """For a hall: those with a match to come, or else the last that was played."""
        rounds = {
            name: fixtures
            for name, boxes in self.boxes.items()
            if (fixtures := [box.next_fixture for box in boxes if box.next_fixture])
        }
        coming = {name: each for name, each in rounds.items() if not all(f.result for f in each)}
        return coming or dict(list(rounds.items())[-1:])

    def set_up(self) -> None:
        if self.legs > 1:
            self.competition.stage_options |= {"tie_legs": 2}

    def draw(self, teams: Sequence[Entry], only: slice) -> None:
        row = add_stage(self.competition, self.rounds_for(len(teams)))[0].stage
        row.slots = self.first_round(teams)
        row.save(update_fields=["slots"])

    def first_round(self, teams: Sequence[Entry]) -> list[int | None]:
        slots = seeded_slots([team.pk for team in teams])
        if not self.competition.is_for_people:
            return slots
        pairs = list(zip(filter(None, slots[::2]), slots[1::2], strict=True))
        return list(chain(*kept_apart(pairs, {team.pk: team.affiliation for team in teams})))

    def set_aside_rounds(self, teams: int) -> None:
        add_stage(self.competition, self.rounds_for(teams))

    def rounds_for(self, teams: int) -> list[dict[str, int]]:
        rounds, left = [], bracket_size(teams)
        while left > 1:
            legs = (1, 2) if self.tie_legs == 2 and left > 2 else (0,)
            rounds += [{"teams_left": left, "leg": leg} for leg in legs]
            left //= 2
        return rounds

    def advance(self, before: Ranking | None, reset_by: User | None) -> None:
        if self.row is None:
            return
        if self.number > 1:
            self.take_seeds(self.row, before or Ranking([]))
        # A walkover settles its tie as soon as it is made, which may call for more fixtures.
        while tie_fixtures.bring_in_line(self.bracket, reset_by):
            del self.bracket
        for fixture in self.undecided():
            notices.call_organisers(self.competition, fixture.result_id)

    def take_seeds(self, row: Stage, before: Ranking) -> None:
        same_teams = set(before.seeds) == set(filter(None, row.slots))
        # Once it has begun, a correction that only reorders the seeds leaves the bracket alone.
        if not (same_teams and self.competition.fixtures.exclude(tie=None).begun().exists()):
            row.slots = seeded_slots(before.seeds, before.group_of) if before.seeds else []
            row.save(update_fields=["slots"])
            placed = [Entry(pk=team, drawn_as=place) for place, team in enumerate(before.seeds)]
            Entry.objects.bulk_update(placed, ["drawn_as"])

    def rank(self, before: Ranking | None) -> Ranking | None:
        if self.number > 1 and not (before and before.seeds and self.row):
            return before
        if not self.bracket.is_over:
            return None
        order = self.bracket.placings()
        winner = self.competition.entries.active().filter(pk=order[0][0])
        order = order if self.has_a_winner and winner.exists() else [VACANT, *order]
        return self._with_the_table(order, before) if before else Ranking(order)

    def _with_the_table(self, own: Levels, table: Ranking) -> Ranking:
        """Teams that went equally far are separated by a single table, or else across a line."""
        cuts = self.competition.promoted, table.safe
        lines = [straddling(own, cut - table.above) for cut in cuts]
        separated: Levels = []
        for level in own:
            splits = level and (level in lines or (table.is_one_table and VACANT not in own))
            separated += table.among(set(level)) if splits else [level]
        order = table.around(separated)
        ties = (straddling(order, cut) for cut in cuts)
        left = [tie for tie in ties if tie in table.among({*table.seeds}.intersection(tie))]
        return Ranking(order, other_open_ties=table.open_ties or left)

    @property
    def has_a_winner(self) -> bool:
        bracket = self.bracket
        return bool(bracket.ties) and isinstance(bracket.ties[bracket.final].winner, int)

    def is_still_in(self, team: Entry) -> bool:
        theirs = [tie for tie in self.bracket.ties.values() if team.pk in tie.teams]
        return any(tie.winner is Open.NOT_YET for tie in theirs)

    def undecided(self) -> list[Fixture]:
        return self.bracket.undecided() if self.is_seeded else []

    def snapshot(self) -> set[str]:
        """The first legs that come after their second."""
        legs = self.competition.fixtures.exclude(tie=None).exclude(status=Fixture.Status.VOID)
        second = legs.filter(tie=OuterRef("tie"), leg=2, is_decider=False)
        is_swapped = Exists(second.filter(starts_at__lte=OuterRef("starts_at")))
        return set(map(str, legs.pending().filter(is_swapped, leg=1).for_display()))

    def warnings_since(self, snapshot: set[str]) -> list[str]:
        text = _("The first leg, %(fixture)s, will come after the second.")
        return [text % {"fixture": each} for each in sorted(self.snapshot() - snapshot)]
