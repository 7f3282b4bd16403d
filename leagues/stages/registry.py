"""Every format: its name, and the kinds of stage that it is made of. The keys are stored."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from leagues.models.competitions import FRIENDLY
from leagues.stages import (
    club_night,
    double_elimination,
    friendly,
    groups,
    knockout,
    ladder,
    league,
    play_offs,
    swiss,
)
from leagues.stages.kind import StageKind

FORMATS: dict[str, tuple[Any, list[type[StageKind]]]] = {
    "league": (_("League"), [league.League, play_offs.PlayOffs]),
    "cup": (_("Knock-out cup"), [knockout.Knockout]),
    "groups": (_("Groups, then a knock-out"), [groups.Groups, knockout.Knockout]),
    "swiss": (_("Swiss"), [swiss.Swiss, play_offs.PlayOffs]),
    "double": (_("Double elimination"), [double_elimination.DoubleElimination]),
    "ladder": (_("Ladder"), [ladder.Ladder]),
    "night": (_("Club night"), [club_night.ClubNight]),
    FRIENDLY: (_("Friendly match"), [friendly.Friendly]),
}
