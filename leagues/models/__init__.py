from leagues.models.clubs import Club, Member
from leagues.models.competitions import Competition
from leagues.models.entries import Adjustment, Entry, RosterPlace
from leagues.models.fixtures import Fixture, Round, Side, Stage
from leagues.models.matches import Appearance, Attendance, Table
from leagues.models.options import Venue
from leagues.models.results import GoalPile, Result

__all__ = [
    "Adjustment",
    "Appearance",
    "Attendance",
    "Club",
    "Competition",
    "Entry",
    "Fixture",
    "GoalPile",
    "Member",
    "Result",
    "RosterPlace",
    "Round",
    "Side",
    "Stage",
    "Table",
    "Venue",
]
