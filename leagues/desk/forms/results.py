"""The organiser's form for one result, with its goals."""

from collections import Counter
from copy import copy
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from leagues.common import eligibility, fixture_states
from leagues.competitions.services import corrections
from leagues.desk.forms.rulings import RulingForm
from leagues.fixtures.services import lobby, scoresheets
from leagues.models import Entrants, Fixture, GoalPile, Member, Result, Side
from leagues.models.results import MOST_GOALS
from leagues.rules.outcomes import Verdict, verdict_of

ABSENT = {"home_absent": [Side.HOME], "away_absent": [Side.AWAY], "both_absent": list(Side)}
FORFEITS: dict[str, str] = {
    Verdict.AWAY: "home_absent",
    Verdict.HOME: "away_absent",
    Verdict.BOTH_LOSE: "both_absent",
}
STRUCK, UNKNOWN = "struck", "unknown"
MOST_UNNAMED = 12


class ResultForm(RulingForm):
    outcome = forms.ChoiceField(label=_("What happened"))
    home_goals = forms.IntegerField(min_value=0, max_value=MOST_GOALS, required=False)
    away_goals = forms.IntegerField(min_value=0, max_value=MOST_GOALS, required=False)
    verdict = forms.ChoiceField(label=_("Who won more tables?"), required=False)

    def __init__(self, data: Any, fixture: Fixture) -> None:
        super().__init__(data, fixture)
        fields: Any = self.fields
        sheet = scoresheets.sheet_of(fixture)
        self.old = old = fixture.result or (scoresheets.result_on(sheet) if sheet else None)
        home, away = {"team": fixture.home}, {"team": fixture.away}
        was_conceded = old and old.kind == Result.Kind.CONCEDED
        fields["outcome"].choices = [
            (Result.Kind.PLAYED, _("The match was played")),
            *([(Result.Kind.CONCEDED, _("One side gave up"))] if was_conceded else []),
            (Result.Kind.AWARDED, _("I award this score")),
            ("home_absent", _("%(team)s forfeited") % home),
            ("away_absent", _("%(team)s forfeited") % away),
            ("both_absent", _("Both sides forfeited")),
        ]
        fields["home_goals"].label = _("Goals of %(team)s") % home
        fields["away_goals"].label = _("Goals of %(team)s") % away
        fields["verdict"].choices = [
            ("", "–"),
            (Verdict.HOME, fixture.home),
            (Verdict.AWAY, fixture.away),
            *([] if fixture.is_decider else [(Verdict.DRAW, _("Neither"))]),
        ]
        if fixture.is_decider:
            fields["verdict"].label = _("Who scored first?")
            del fields["home_goals"], fields["away_goals"]
        elif not fixture.competition.by_tables:
            del fields["verdict"]
        fields["reason"].required = corrections.needs_a_reason(fixture)
        if not fields["reason"].required:
            del fields["publish"]
        self.goals: dict[str, GoalPile] = {}
        if old and old.kind == Result.Kind.FORFEIT:
            self.initial = {"outcome": FORFEITS[old.verdict]}
        elif old:
            self.initial = {
                name: getattr(old, name) for name in ("home_goals", "away_goals", "verdict")
            }
            self.initial["outcome"] = old.kind
            if fixture.competition.entrants != Entrants.PLAYERS or fixture.tables.in_play():
                self._offer_goals(old)
        self.order_fields([name for name in self.fields if name not in RulingForm.base_fields])

    def _offer_goals(self, old: Result) -> None:
        """A choice of scorer for each goal, those that were never noted included."""
        piles = corrections.goals_so_far(self.fixture)
        for side, total in zip(Side, (old.home_goals, old.away_goals), strict=True):
            team, theirs = self.fixture.team(side), [pile for pile in piles if pile.side == side]
            scored = Q(pk__in=[pile.scorer_id for pile in theirs])
            players = list(Member.objects.filter(scored | Q(pk__in=lobby.players_of(team))))
            barred = eligibility.objections(self.fixture, players)
            choices = [
                (str(each.pk), f"{each} ({_('not eligible')})" if each in barred else each)
                for each in players
            ]
            if choices and old.kind == Result.Kind.PLAYED:
                theirs += [
                    GoalPile(side=side) for _goal in range(min(total - len(theirs), MOST_UNNAMED))
                ]
            for number, pile in enumerate(theirs, 1):
                self.goals[name := f"{side}_goal_{number}"] = pile
                self.fields[name] = forms.ChoiceField(
                    label=_("%(team)s, goal %(number)s") % {"team": team, "number": number},
                    choices=[
                        *choices,
                        (UNKNOWN, _("Scorer not recorded")),
                        (STRUCK, _("Does not stand")),
                    ],
                    initial=pile.scorer_id or UNKNOWN,
                    required=False,
                )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("outcome") not in ABSENT:
            for name in {"home_goals", "away_goals"} & set(data):
                if data[name] is None:
                    self.add_error(name, _("Give the number of goals."))
            if data.get("verdict") == "":
                self.add_error("verdict", _("Choose an answer."))
            if not self.errors and not self.fixture.is_decider:
                self._check_the_goals()
        return data

    def _check_the_goals(self) -> None:
        standing = Counter(
            pile.side for pile in self._chosen_goals() if pile.scorer_id or pile.cards
        )
        for side in Side:
            if standing[side] > self.cleaned_data[f"{side}_goals"]:
                self.add_error(f"{side}_goals", _("Say below which of its goals do not stand."))

    def _chosen_goals(self) -> list[GoalPile]:
        piles = []
        for name, pile in self.goals.items():
            answer = self.cleaned_data[name] or str(pile.scorer_id or UNKNOWN)
            if answer != STRUCK:
                piles.append(copy(pile))
                piles[-1].scorer_id = None if answer == UNKNOWN else int(answer)
        return sorted(piles, key=lambda pile: (pile.pk is None, pile.pk))

    def standing_goals(self) -> list[GoalPile] | None:
        """None where the outcome says it all."""
        if self.cleaned_data["outcome"] in ABSENT:
            return None
        piles = [pile for pile in self._chosen_goals() if pile.scorer_id or pile.cards]
        if self.fixture.is_decider:
            return [pile for pile in piles if pile.side == self.cleaned_data["verdict"]]
        return piles

    def result(self) -> Result:
        data, old = self.cleaned_data, self.old
        if absent := ABSENT.get(data["outcome"]):
            result = fixture_states.forfeit(self.fixture, absent, Result.Source.ORGANISER)
            if old and (old.kind, old.verdict) == (result.kind, result.verdict):
                result.home_goals, result.away_goals = old.home_goals, old.away_goals
                result.is_penalty = old.is_penalty
        else:
            home = data.get("home_goals", int(data.get("verdict") == Verdict.HOME))
            away = data.get("away_goals", int(data.get("verdict") == Verdict.AWAY))
            verdict = data.get("verdict") or verdict_of(home, away)
            result = Result(kind=data["outcome"], verdict=verdict, home_goals=home, away_goals=away)
            if old and "verdict" not in data and (old.kind, str(old)) == (result.kind, str(result)):
                result.verdict = old.verdict  # a side can give up at 0-0
        result.reason = data["reason"]
        return result
