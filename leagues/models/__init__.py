from leagues.models.applications import Application
from leagues.models.clubs import Club, Member
from leagues.models.competitions import Competition
from leagues.models.entries import Adjustment, Entry, RosterPlace, RosterRequest
from leagues.models.federations import Announcement, ClosedPeriod, Federation
from leagues.models.fixtures import Fixture, Round, Side, Stage
from leagues.models.history import Merger, PastWinner
from leagues.models.log import LogLine, Ruling
from leagues.models.matches import Appearance, Attendance, FixtureTable
from leagues.models.options import ON_THE_SITE, Entrants, Venue
from leagues.models.planning import CalendarPlan, TeamDates
from leagues.models.protests import Protest
from leagues.models.ratings import Forecast, Rating
from leagues.models.register import Person, Registration, Suspension, Transfer
from leagues.models.results import GoalPile, Result
from leagues.models.rooms import Room
from leagues.models.scoresheets import NotedGoal, Scoresheet
from leagues.models.threads import Message
from leagues.models.uploads import Upload

__all__ = [
    "ON_THE_SITE",
    "Adjustment",
    "Announcement",
    "Appearance",
    "Application",
    "Attendance",
    "CalendarPlan",
    "ClosedPeriod",
    "Club",
    "Competition",
    "Entrants",
    "Entry",
    "Federation",
    "Fixture",
    "FixtureTable",
    "Forecast",
    "GoalPile",
    "LogLine",
    "Member",
    "Merger",
    "Message",
    "NotedGoal",
    "PastWinner",
    "Person",
    "Protest",
    "Rating",
    "Registration",
    "Result",
    "Room",
    "RosterPlace",
    "RosterRequest",
    "Round",
    "Ruling",
    "Scoresheet",
    "Side",
    "Stage",
    "Suspension",
    "TeamDates",
    "Transfer",
    "Upload",
    "Venue",
]
