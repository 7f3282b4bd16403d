"""Swiss rounds, each paired when the one before has ended. A correction never pairs one again."""

from collections.abc import Sequence

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from leagues.common import log, notices
from leagues.models import Entry, Fixture, Round, Venue
from leagues.rules import swiss
from leagues.rules.club_mates import kept_apart
from leagues.rules.tiebreaks import Criterion
from leagues.stages import tables
from leagues.stages.kind import Setting
from leagues.stages.ranking import Ranking
from leagues.stages.rounds import add_stage, kick_off_in
from leagues.stages.table_stage import TableStage

Results = dict[int, tuple[int, int | None]]
"""By fixture, its round and its result."""


class Swiss(TableStage):
    settings = ("swiss_rounds",)
    first_tiebreaks = (Criterion.BUCHHOLZ,)

    swiss_rounds = Setting[int | None](
        None,
        forms.IntegerField(
            label=_("rounds"),
            min_value=1,
            max_value=20,
            required=False,
            help_text=_("Left empty, as many as it takes to find a winner."),
        ),
    )

    def set_up(self) -> None:
        if self.competition.venue != Venue.OVER_DAYS:
            self.competition.days_between = 0

    def draw(self, teams: Sequence[Entry], only: slice) -> None:
        rounds = self.swiss_rounds or swiss.usual_rounds(len(teams))
        if rounds > swiss.most_rounds(len(teams)):
            raise ValidationError(
                _("%(teams)s teams can play at most %(rounds)s rounds without a rematch.")
                % {"teams": len(teams), "rounds": swiss.most_rounds(len(teams))}
            )
        add_stage(self.competition, [{}] * rounds)

    def advance(self, before: Ranking | None, reset_by: User | None) -> None:
        if self.has_matches_to_come or not (unpaired := list(self._unpaired())):
            return
        if not self._pair(unpaired[0], rounds_after=len(unpaired) - 1):
            Round.objects.filter(pk__in=self._unpaired()).delete()
            log.write(self.competition, "swiss_cut_short", None)

    @property
    def is_over(self) -> bool:
        return not (self.has_matches_to_come or self._unpaired().exists())

    @property
    def takes_newcomers(self) -> bool:
        return self._unpaired().exists()

    @property
    def can_be_sat_out(self) -> bool:
        return self.takes_newcomers or not self.competition.is_drawn

    def has_moved_on_from(self, fixture: Fixture) -> bool:
        later = self.competition.fixtures.filter(round__number__gt=fixture.round.number)
        return self.competition.checks_in and later.exists()

    def byes(self) -> list[tuple[int, int]]:
        """They go with the results that a withdrawal undoes."""
        rounds = self.competition.rounds.filter(bye__fate__in=["", Entry.Fate.KEEP])
        return list(rounds.values_list("bye", "number"))

    def snapshot(self) -> Results:
        paired = self.competition.fixtures.in_tables().values_list("pk", "round__number", "result")
        return {pk: (number, result) for pk, number, result in paired}

    def warnings_since(self, snapshot: Results) -> list[str]:
        now, rounds = self.snapshot(), [number for number, _result in snapshot.values()]
        changed = [was[0] for pk, was in snapshot.items() if was != now.get(pk)]
        if not changed or min(changed) == max(rounds):
            return []
        text = _("Round %(round)s was paired on the old result, and stays as it is.")
        return [text % {"round": min(changed) + 1}]

    def _unpaired(self) -> QuerySet[Round]:
        return self.competition.rounds.filter(stage=self.row, fixtures=None)

    def _pair(self, round_: Round, rounds_after: int) -> bool:
        competition = self.competition
        teams = competition.entries.active().in_bulk()
        rows = [row for row in tables.compute(self).rows if row.team.id in teams]
        rows.sort(key=lambda row: (row.rank, teams[row.team.id].drawn_as))
        byes = competition.rounds.exclude(bye=None).values_list("bye", flat=True)
        played = competition.fixtures.in_tables().order_by("round__number")
        history = [*played.values_list("home", "away"), *((team, None) for team in byes)]
        points = {row.team.id: row.tally.points for row in rows}
        willing = [team for team in points if not teams[team].sits_out]
        pairs = swiss.pair_round(willing, points, history, rounds_after)
        if pairs is None and len(willing) < len(points):  # they must not end it for everyone
            pairs = swiss.pair_round(list(points), points, history, rounds_after)
        if pairs is None:
            return False
        if competition.is_for_people and not history:
            pairs = kept_apart(pairs, {pk: team.affiliation for pk, team in teams.items()})
        competition.entries.update(sits_out=False)
        round_.starts_at = kick_off_in(competition, round_)
        round_.deadline = competition.calendar.deadline(round_.starts_at)
        round_.bye_id = next((home for home, away in pairs if away is None), None)
        round_.save()
        fixtures = Fixture.objects.bulk_create(
            Fixture.planned(competition, round_, teams[home], teams[away])
            for home, away in pairs
            if away is not None
        )
        notices.tell_pairings(competition, fixtures)
        return True
