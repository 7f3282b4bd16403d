"""One club challenges another to a friendly. It is a competition of one fixture."""

from collections.abc import Sequence
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from leagues.clubs.services import members
from leagues.clubs.services.teams import next_team
from leagues.common import notices
from leagues.common.permissions import captains
from leagues.common.slugs import save_with_slug
from leagues.fixtures.services import negotiation
from leagues.models import Club, Competition, Fixture, Round
from leagues.models.competitions import FRIENDLY


@transaction.atomic
def challenge(
    club: Club,
    rival: Club,
    by: User,
    times: Sequence[datetime],
    *,
    hosts: bool,
    text: str = "",
    **match_options: object,
) -> Fixture:
    captains.require(by, club)
    members.lock(rival)
    if rival == club or rival.kind != Club.Kind.REGISTERED:
        raise ValidationError(_("Only another club with a captain can be challenged."))
    unanswered = Competition.objects.filter(format=FRIENDLY, listed=False)
    if unanswered.filter(entries__club=club).filter(entries__club=rival).exists():
        raise ValidationError(_("A challenge between these clubs is still waiting for its answer."))
    friendly = Competition(
        name=_("Friendly match"),
        format=FRIENDLY,
        status=Competition.Status.RUNNING,
        listed=False,
        first_date=timezone.localdate(min(times)),
        time_zone=timezone.get_current_timezone_name(),
        **match_options,
    )
    save_with_slug(friendly, unguessable=True)
    ours, theirs = next_team(friendly, club), next_team(friendly, rival)
    ours.save()
    theirs.save()
    round_ = friendly.rounds.create(
        stage=friendly.stages.create(), number=1, part=Round.Part.FRIENDLY, starts_at=min(times)
    )
    home, away = (ours, theirs) if hosts else (theirs, ours)
    fixture = friendly.fixtures.create(
        round=round_, home=home, away=away, venue=friendly.venue, status=Fixture.Status.CHALLENGED
    )
    negotiation.open_offer(fixture, by, fixture.side_of(ours.pk), times, friendly.venue, text)
    notices.tell(fixture, Kind.INVITATIONS, "club_challenged", by, to=theirs.managers(), club=ours)
    return fixture
