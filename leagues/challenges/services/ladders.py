"""Challenging someone higher on a ladder."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from canonniers_site.notifications.models import Kind
from leagues.common import notices
from leagues.common.locks import changing
from leagues.common.permissions import may_manage, may_organise
from leagues.fixtures.services import negotiation
from leagues.models import Competition, Entry, Fixture, Side, Venue
from leagues.stages import progress
from leagues.stages.formats import Format
from leagues.stages.ladder import Ladder


def ladder_of(competition: Competition) -> Ladder:
    stage = Format(competition).first
    if not isinstance(stage, Ladder):
        raise Http404
    return stage


def may_challenge_for(user: User, entry: Entry) -> bool:
    """An organiser may, for those who have no account of their own."""
    return may_manage(user, entry) or (not entry.is_rated and may_organise(user, entry.competition))


def challenge(
    challenger: Entry, defender: Entry, by: User, times: Sequence[datetime] = (), venue: str = ""
) -> Fixture:
    """With no times, they are left to be agreed. A match over days is offered from now."""
    competition = challenger.competition
    require(may_challenge_for(by, challenger))
    with changing(competition):
        progress.advance(competition)
        ladder = ladder_of(competition)
        if refusal := ladder.why_not(challenger, defender):
            raise ValidationError(refusal)
        due_at = timezone.now() + timedelta(days=ladder.days_to_answer)
        fixture = competition.fixtures.create(
            round=ladder.round_for_a_challenge(),
            home=defender,
            away=challenger,
            venue=venue or competition.venue,
            status=Fixture.Status.CHALLENGED,
            due_at=due_at,
            extended_to=due_at + timedelta(days=ladder.days_to_meet),
        )
        if fixture.venue == Venue.OVER_DAYS:
            times = times or [timezone.now()]
        if times:
            negotiation.open_offer(fixture, by, Side.AWAY, times, fixture.venue)
        facts = {"club": challenger, "deadline_at": due_at}
        notices.tell(
            fixture, Kind.TIMES, "challenged", by, to=defender.managers(), occasion=None, **facts
        )
        return fixture
