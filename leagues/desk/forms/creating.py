"""A form for each kind of competition, with its own defaults and only its own settings."""

from copy import deepcopy
from datetime import time, timedelta
from typing import Any, ClassVar

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from canonniers_site.accounts.models import User
from leagues.common.permissions import captains, may_bring
from leagues.desk.forms.settings import CompetitionForm
from leagues.models import Competition, Entrants, Venue
from leagues.rules.tiebreaks import Criterion
from leagues.stages.club_night import ClubNight
from leagues.stages.kind import StageKind
from leagues.stages.knockout import Knockout

AT_THE_CLUB = {"entrants": Entrants.PLAYERS, "venue": Venue.IN_PERSON, "listed": False}


class NewCompetitionForm(CompetitionForm):
    lead: ClassVar[Any]
    defaults: ClassVar[dict[str, Any]] = {}
    days_ahead = 0

    def __init__(self, data: Any, by: User, club_slug: str = "") -> None:
        competition = Competition(
            first_date=timezone.localdate() + timedelta(days=self.days_ahead),
            time_zone=timezone.get_current_timezone_name(),
            **deepcopy(self.defaults),
        )
        super().__init__(data, by=by, instance=competition)
        if competition.is_for_people:
            self.fields["entrants"].choices = Entrants.choices[1:]  # type: ignore[attr-defined]
        if "club" in self.fields:
            own = may_bring.all(by)
            self.initial["club"] = own.filter(slug=club_slug).first() or captains.all(by).first()


class LeagueForm(NewCompetitionForm):
    title = _("A league season")
    lead = _("A table, and a round each week. All of this, and more, can be changed afterwards.")
    formats = ("league", "groups", "swiss")
    days_ahead = 7
    field_order = ["name", "entrants", "format", "venue", "team_size", "legs"]

    class Meta(CompetitionForm.Meta):
        fields = [
            "name",
            "entrants",
            "format",
            "venue",
            "team_size",
            "first_date",
            "weekday",
            "kick_off",
            "time_zone",
            "listed",
        ]

    def settings_of_the_stages(self) -> dict[str, forms.Field]:
        return {"legs": StageKind.legs.form_field()}


class CupForm(LeagueForm):
    title = _("A cup")
    lead = _("A bracket, down to a final. All of this, and more, can be changed afterwards.")
    formats = ("cup", "double", "groups")
    defaults = {"format": "cup"}
    field_order = ["name", "entrants", "format", "venue", "team_size", "tie_legs"]

    def settings_of_the_stages(self) -> dict[str, forms.Field]:
        return {"tie_legs": Knockout.tie_legs.form_field()}


class OpenForm(NewCompetitionForm):
    title = _("A one-day open")
    lead = _("People enter from a QR code, with a name alone. Their phones show their tables.")
    formats = ("swiss", "cup", "double", "groups", "league")
    defaults = {
        "format": "swiss",
        "entrants": Entrants.PLAYERS,
        "venue": Venue.IN_PERSON,
        "checks_in": True,
        "days_between": 0,
        "kick_off": time(14),
        "match_minutes": 30,
        # A podium has no shared steps.
        "tiebreaks": [
            Criterion.GOAL_DIFFERENCE,
            Criterion.GOALS_FOR,
            Criterion.H2H_POINTS,
            Criterion.LOTS,
        ],
    }

    play_off_places = forms.TypedChoiceField(
        label=_("It ends in a knock-out"),
        choices=[
            (0, _("No")),
            (2, _("Of the best two")),
            (4, _("Of the best four")),
            (8, _("Of the best eight")),
        ],
        coerce=int,
    )

    class Meta(CompetitionForm.Meta):
        fields = [
            "name",
            "first_date",
            "kick_off",
            "place",
            "entrants",
            "format",
            "play_off_places",
            "match_minutes",
            "listed",
        ]
        labels = {"first_date": _("Day")}

    def clean_play_off_places(self) -> int:
        has_a_table = self.cleaned_data.get("format") in {"swiss", "league"}
        return int(self.cleaned_data["play_off_places"]) if has_a_table else 0


class LadderForm(NewCompetitionForm):
    title = _("A ladder")
    lead = _("Challenge someone a few places above, and take their place. Join at any time.")
    defaults = AT_THE_CLUB | {"format": "ladder"}

    class Meta(CompetitionForm.Meta):
        fields = ["name", "club", "entrants", "venue", "listed"]


class ClubNightForm(LadderForm):
    title = _("A club night")
    lead = _("Whoever is here is paired as tables come free. Points add up from night to night.")
    defaults = AT_THE_CLUB | {"format": "night", "match_minutes": 30}
    field_order = ["name", "club", "entrants", "tables_in_the_room"]

    class Meta(CompetitionForm.Meta):
        fields = ["name", "club", "entrants", "listed"]

    def settings_of_the_stages(self) -> dict[str, forms.Field]:
        return {"tables_in_the_room": ClubNight.tables_in_the_room.form_field()}


KINDS: dict[str, type[NewCompetitionForm]] = {
    "league": LeagueForm,
    "cup": CupForm,
    "open": OpenForm,
    "ladder": LadderForm,
    "night": ClubNightForm,
}
