from datetime import date, datetime
from typing import Any

from django.db.models import Prefetch
from ninja import Field, Schema

from leagues import models

WINNERS = Prefetch("entries", models.Entry.objects.filter(final_rank=1), "winners")


class Team(Schema):
    name: str
    club: str = Field(alias="club_slug", description="Empty for a player or a pair.")
    withdrawn: bool
    member_of: str = Field(description="The name of a player's or a pair's club, if any.")

    @staticmethod
    def resolve_name(entry: models.Entry) -> str:
        return str(entry)

    @staticmethod
    def resolve_withdrawn(entry: models.Entry) -> bool:
        return entry.status == models.Entry.Status.WITHDRAWN


class Club(Schema):
    slug: str
    name: str
    town: str
    main_colour: str
    second_colour: str
    kind: str


class Competition(Schema):
    slug: str
    name: str
    format: str
    status: str
    venue: str
    team_size: int
    time_zone: str
    win_points: int
    draw_points: int
    loss_points: int
    tiebreaks: list[str]
    winners: list[Team] = Field(description="Once it is finished. Several only if they are level.")
    entrants: str = Field(description="clubs, players or pairs")
    first_date: date
    place: str


class Result(Schema):
    home_goals: int
    away_goals: int
    kind: str = Field(description="played, conceded, forfeit or awarded")
    verdict: str = Field(description="home, away, draw or both_lose")


class Fixture(Schema):
    id: int
    round: int = Field(alias="round.number")
    round_name: str = Field(alias="occasion")
    starts_at: datetime | None
    time_known: bool
    status: str
    venue: str
    is_decider: bool
    home: Team
    away: Team
    result: Result | None
    hall_table: int | None = Field(description="The number of its table, in a hall.")


class Standing(Schema):
    rank: int
    club: str
    played: int
    won: int
    drawn: int
    lost: int
    goals_for: int
    goals_against: int
    points: int
    goal_difference: int
    adjustment: int
    group: str
    withdrawn: bool
    byes: int = Field(description="In a Swiss event. Each counts as a win by forfeit.")
    final_rank: int | None = Field(description="Once it is finished, any knock-out included.")
    winner: bool
    member_of: str


class GoalPile(Schema):
    fixture: int = Field(alias="result.fixture_id")
    side: str
    scorer: str | None
    cards: list[str]

    @staticmethod
    def resolve_scorer(pile: models.GoalPile) -> str | None:
        return (pile.scorer and pile.scorer.name) or None


class Record(Schema):
    fixture: int = Field(alias="fixture_id")
    table: int = Field(alias="number")
    home_plays_as: str
    record: dict[str, Any] = Field(description="A match record, as `referee` reads it.")

    @staticmethod
    def resolve_home_plays_as(table: models.FixtureTable) -> str:
        return table.colour_of(models.Side.HOME)

    @staticmethod
    def resolve_record(table: models.FixtureTable) -> dict[str, Any]:
        return table.game.record().to_json()
