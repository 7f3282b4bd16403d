from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from leagues.rules.tiebreaks import Criterion

CRITERIA = {
    Criterion.GOAL_DIFFERENCE: _("Goal difference"),
    Criterion.GOALS_FOR: _("Goals scored"),
    Criterion.WINS: _("Wins"),
    Criterion.AWAY_GOALS: _("Away goals"),
    Criterion.FEWEST_FORFEITS: _("Fewest forfeits"),
    Criterion.BUCHHOLZ: _("Opponents' points (Buchholz)"),
    Criterion.H2H_POINTS: _("Points between them"),
    Criterion.H2H_GOAL_DIFFERENCE: _("Goal difference between them"),
    Criterion.H2H_GOALS_FOR: _("Goals scored between them"),
    Criterion.H2H_AWAY_GOALS: _("Away goals between them"),
    Criterion.H2H_AGAIN: _("The same again, between those still level"),
    Criterion.DECISION: _("The organiser's decision"),
    Criterion.LOTS: _("Drawing of lots"),
}

ZONES = {
    "promotion": _("Promotion"),
    "play_offs": _("Goes on to the knock-out"),
    "relegation": _("Relegation"),
}

LADDER_STEPS = {
    "joined": _("%(name)s joins, in place %(place)s."),
    "climbed": _("%(name)s beats %(other)s, and climbs to place %(place)s."),
    "held": _("%(name)s holds place %(place)s against %(other)s."),
    "slipped": _("%(name)s has not played for a while, and slips to place %(place)s."),
    "left": _("%(name)s leaves the ladder."),
}

PRESET_NAMES = {
    "goal-difference": _("Goal difference first"),
    "head-to-head": _("Head to head first"),
    "uefa": _("UEFA order"),
    "fifa": _("FIFA order"),
}


def knockout_round_name(teams_left: int) -> str:
    names = {2: _("Final"), 4: _("Semi-finals"), 8: _("Quarter-finals"), 16: _("Round of 16")}
    facts = {"teams": teams_left, "ties": teams_left // 2}
    # Translators: French counts the ties (%(ties)s) where English counts the teams.
    return str(names.get(teams_left) or _("Last %(teams)s (%(ties)s ties)") % facts)


def name_of_part(part: str, teams_left: int) -> str:
    if part == "winners":
        return str(_("Winners' side: %(round)s") % {"round": knockout_round_name(teams_left)})
    if part == "losers" and teams_left > 3:
        return str(_("Losers' side: last %(teams)s") % {"teams": teams_left})
    names = {
        "losers": _("Losers' final"),
        "grand_final": _("Grand final"),
        "second_final": _("Second final"),
        "challenges": _("Challenges"),
        "friendly": _("Friendly match"),
    }
    return str(names[part])


HEADINGS = {
    "round": _("Round"),
    "date": _("Date"),
    "time": _("Time"),
    "home": pgettext_lazy("venue", "Home"),
    "away": pgettext_lazy("venue", "Away"),
    "score": _("Score"),
    "home_goals": _("Home goals"),
    "away_goals": pgettext_lazy("column", "Away goals"),
    "status": _("Status"),
    "remarks": _("Remarks"),
    "forfeit": _("Forfeit"),
    "division": _("Division"),
    "opponent": _("Opponent"),
    "venue": _("Home or away"),
    "won_or_lost": _("Won or lost"),
    "club": _("Club"),
    "town": _("Town"),
    "player": _("Player"),
    "licence": _("Licence"),
    "competition": _("Competition"),
    "event": _("Event"),
    "reason": _("Reason"),
    "by": pgettext_lazy("who did it", "By"),
    "goals": _("Goals"),
    "rank": _("Rank"),
    "played": _("Matches played"),
    "won": _("Wins"),
    "drawn": _("Draws"),
    "lost": _("Losses"),
    "goals_for": _("Goals for"),
    "goals_against": _("Goals against"),
    "points": _("Points"),
    "goal_difference": _("Goal difference"),
    "adjustment": _("Adjustment"),
    "group": _("Group"),
    "withdrawn": _("Withdrawn"),
    "byes": _("Byes"),
    "final_rank": _("Final rank"),
    "winner": _("Winner"),
    "member_of": _("Member of"),
    "round_name": _("Name of the round"),
    "decider": _("Decider"),
}

EXPORT_NAMES = {
    "standings": _("Standings"),
    "fixtures": _("Fixtures"),
    "results": _("Results"),
    "scorers": _("Scorers"),
    "players": _("Players"),
}
EMBEDS = {"standings": _("Standings"), "fixtures": _("Fixtures")}
