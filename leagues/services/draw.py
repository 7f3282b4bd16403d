"""Making a competition's list of fixtures."""

from datetime import timedelta
from itertools import islice
from random import Random

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.models import Competition, Fixture, Round, Venue
from leagues.rules.round_robin import line_up, round_robin
from leagues.services.guards import organising


def publish(competition: Competition, by: User, seed: int) -> None:
    """Draw the fixtures. Until the first match, this can be done again from nothing."""
    with organising(competition, by):
        _clear(competition)
        teams = list(competition.entries.active().select_related("club"))
        if len(teams) < 2:
            raise ValidationError(_("A competition needs at least two teams."))
        _refuse_a_past_start(competition)
        Random(seed).shuffle(teams)
        teams = line_up({team: team.club_id for team in teams})
        pairings = round_robin(len(teams), competition.legs)
        stage = competition.stages.create()
        calendar = competition.calendar
        rounds = Round.objects.bulk_create(
            Round(
                competition=competition,
                stage=stage,
                number=number,
                starts_at=kick_off,
                deadline=calendar.deadline(kick_off),
            )
            for number, kick_off in enumerate(islice(calendar.kick_offs(), len(pairings)), 1)
        )
        fixtures = [
            Fixture(
                competition=competition,
                round=round_,
                home=teams[home],
                away=teams[away],
                venue=competition.venue,
                starts_at=round_.starts_at,
            )
            for round_, pairs in zip(rounds, pairings, strict=True)
            for home, away in pairs
        ]
        for fixture in fixtures:
            fixture.plan()
        Fixture.objects.bulk_create(fixtures)
        competition.status = Competition.Status.RUNNING
        competition.save(update_fields=["status"])


def take_back(competition: Competition, by: User) -> None:
    with organising(competition, by):
        _clear(competition)


def _clear(competition: Competition) -> None:
    if competition.has_begun():
        raise ValidationError(_("Play has begun, so the fixtures can no longer be drawn again."))
    competition.stages.all().delete()
    competition.status = Competition.Status.ENTRIES
    competition.save(update_fields=["status"])


def _refuse_a_past_start(competition: Competition) -> None:
    first = competition.first_kick_off
    if competition.venue == Venue.ONLINE and first < timezone.now() - timedelta(days=1):
        raise ValidationError(_("The first date has passed. Choose a new one in the calendar."))
