"""A ladder: a player challenges someone a few places above, and takes their place by winning."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django import forms
from django.db.models import Min, Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from leagues.common import fixture_states, notices, scores
from leagues.models import Entry, Fixture, Result, Round
from leagues.models.fixtures import FixtureQuerySet
from leagues.rules import ladder as rules
from leagues.rules.outcomes import Verdict
from leagues.stages.kind import Setting
from leagues.stages.open_ended import OpenEnded
from leagues.stages.ranking import Ranking
from leagues.wording.labels import LADDER_STEPS

BETWEEN_REMATCHES = timedelta(days=7)
TO_SEND_A_SCORE = timedelta(days=2)
STEPS_SHOWN = 12


class Rung(NamedTuple):
    place: int
    entry: Entry
    played: int
    won: int
    is_busy: bool


class Line(NamedTuple):
    at: datetime
    text: str
    fixture: int | None


class Ladder(OpenEnded):
    title = _("Ladder")
    template = "leagues/stages/ladder.html"
    start_label = _("Start the ladder")
    settings = ("reach", "days_to_answer", "days_to_meet", "idle_days")
    takes_challenges = True

    reach = Setting(
        3,
        forms.IntegerField(label=_("places that a challenge can reach"), min_value=1, max_value=20),
    )
    days_to_answer = Setting(
        7, forms.IntegerField(label=_("days to answer a challenge"), min_value=1, max_value=30)
    )
    days_to_meet = Setting(
        14, forms.IntegerField(label=_("further days to play it"), min_value=2, max_value=60)
    )
    idle_days = Setting[int | None](
        28,
        forms.IntegerField(
            label=_("days without a match before a player slips"),
            min_value=7,
            max_value=365,
            required=False,
            help_text=_("Left empty, nobody slips."),
        ),
    )

    @property
    def fixed_settings(self) -> Collection[str]:
        """Another period would rewrite the ladder's past."""
        return ["idle_days"] if self.competition.is_drawn and self.competition.has_begun() else []

    def draw(self, teams: Sequence[Entry], only: slice) -> None:
        super().draw(teams, only)
        self.competition.entries.active().update(joined_at=timezone.now())

    def advance(self, before: Ranking | None, reset_by: User | None) -> None:
        for fixture in self._lapsed().for_display():
            fixture_states.void(fixture)
            notices.announce_change(fixture, "challenge_lapsed", None)

    def rank(self, before: Ranking | None) -> Ranking | None:
        if not self.is_over:
            return None
        gone = [pk for pk in self._entries if pk not in self.ladder.order]
        return Ranking([[each] for each in self.ladder.order] + [gone] * bool(gone))

    def places(self) -> dict[int, int]:
        return {pk: place for place, pk in enumerate(self.ladder.order, 1)}

    @cached_property
    def _entries(self) -> dict[int, Entry]:
        return self.competition.entries.admitted().order_by("drawn_as", "pk").in_bulk()

    @cached_property
    def _matches(self) -> list[rules.Match]:
        """A correction changes what happened, and not when."""
        played = self.competition.fixtures.exclude(result=None)
        played = played.exclude(result__source=Result.Source.WITHDRAWAL)
        timed = played.annotate(at=Min("results__recorded_at"), order=Min("results"))
        columns = "at", "home", "away", "result__verdict", "result__kind", "pk"
        matches = []
        for at, home, away, verdict, kind, pk in timed.order_by("order").values_list(*columns):
            winner = {Verdict.HOME: home, Verdict.AWAY: away}.get(verdict)
            came = tuple(filter(None, [winner])) if kind == Result.Kind.FORFEIT else (home, away)
            matches.append(rules.Match(at, (home, away), winner, came, pk))
        return matches

    @cached_property
    def ladder(self) -> rules.Ladder:
        entries = self._entries.values()
        events: list[rules.Join | rules.Match | rules.Leave] = [
            *(rules.Join(each.joined_at, each.pk) for each in entries if each.joined_at),
            *self._matches,
            *(rules.Leave(each.left_at, each.pk) for each in entries if each.left_at),
        ]
        idle = timedelta(days=self.idle_days) if self.idle_days else None
        return rules.Ladder(events, idle, (self.row and self.row.closed_at) or timezone.now())

    def _lapsed(self) -> FixtureQuerySet:
        """Answered, but never played. They must not keep two players busy for ever."""
        long_ago = timezone.now() - TO_SEND_A_SCORE
        overdue = self.competition.fixtures.filter(extended_to__lt=long_ago)
        overdue = overdue.filter(Q(starts_at=None) | Q(starts_at__lt=long_ago))
        has_an_unsent_sheet = Q(status=Fixture.Status.PLAYING, scoresheet__isnull=False)
        waits = Q(status__in=[Fixture.Status.SCHEDULED, Fixture.Status.POSTPONED])
        return overdue.filter(waits | has_an_unsent_sheet)

    def in_play(self) -> FixtureQuerySet:
        return super().in_play().exclude(pk__in=self._lapsed())

    @cached_property
    def challenges(self) -> list[Fixture]:
        return scores.with_live_scores(self.in_play().for_display())

    @cached_property
    def _busy(self) -> set[int]:
        return {team for each in self.challenges for team in (each.home_id, each.away_id)}

    def why_not(self, challenger: Entry, defender: Entry) -> str:
        if self.is_closed:
            return gettext("This ladder has ended.")
        if defender not in self.within_reach(challenger):
            return gettext("%(name)s is out of reach.") % {"name": defender}
        for each in (challenger, defender):
            if each.pk in self._busy:
                return gettext("%(name)s already has a challenge to play.") % {"name": each}
        recently, pair = timezone.now() - BETWEEN_REMATCHES, {challenger.pk, defender.pk}
        if any(each.at > recently and {*each.players} == pair for each in self._matches):
            return gettext("They have met in the last seven days.")
        return ""

    def within_reach(self, challenger: Entry) -> list[Entry]:
        is_on_it = challenger.pk in self.ladder.order
        above = self.ladder.within_reach(challenger.pk, self.reach) if is_on_it else []
        return [self._entries[each] for each in above]

    def round_for_a_challenge(self) -> Round:
        """One for each month, so that no list of a round's fixtures grows without end."""
        competition, now = self.competition, timezone.now()
        last = competition.rounds.last()
        if last and last.starts_at and f"{last.starts_at:%Y%m}" == f"{now:%Y%m}":
            return last
        assert self.row
        number, part = last.number + 1 if last else 1, Round.Part.CHALLENGES
        return competition.rounds.create(stage=self.row, number=number, part=part, starts_at=now)

    @property
    def rungs(self) -> list[Rung]:
        played = Counter(player for each in self._matches for player in each.players)
        won = Counter(each.winner for each in self._matches)
        return [
            Rung(place, self._entries[pk], played[pk], won[pk], pk in self._busy)
            for pk, place in self.places().items()
        ]

    def in_words(self, steps: Sequence[rules.Step]) -> Iterator[Line]:
        for at, change, player, place, other, fixture in steps:
            facts = {"name": self._entries[player], "other": self._entries.get(other or 0)}
            yield Line(at, LADDER_STEPS[change] % (facts | {"place": place}), fixture)

    @property
    def latest_steps(self) -> Iterator[Line]:
        return self.in_words(self.ladder.history[::-1][:STEPS_SHOWN])
