"""The organiser's ruling on a protest."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from leagues.common import fixture_states, log, notices
from leagues.common.locks import organising
from leagues.competitions.services import corrections
from leagues.models import Fixture, Protest, Result, Side


def rule(
    protest: Protest,
    by: User,
    outcome: str,
    reason: str,
    starts_at: datetime | None = None,
    *,
    reset: bool = False,
    publish: bool = False,
) -> None:
    fixture, code = protest.fixture, f"protest_{outcome}"
    with organising(fixture.competition, by):
        fixture.reload()
        if not fixture.protests.open().filter(pk=protest.pk).update(outcome=outcome):
            raise ValidationError(_("This protest has been settled already."))
        why = log.Reason(reason, publish)
        log.write(fixture.competition, code, by, reason=why, fixture=fixture, club=protest.team)
        notices.tell(fixture, Kind.RESULTS, code, by, occasion=protest.pk, club=protest.team)
        if outcome == Protest.Outcome.REPLAY:
            assert starts_at, "a replay has a time"
            corrections.order_replay(fixture, by, starts_at, reason, reset=reset, publish=publish)
        elif outcome == Protest.Outcome.PENALTY:
            result = _by_penalty(fixture, Side(protest.side))
            result.reason = reason
            corrections.set_result(fixture, by, result, reset=reset, publish=publish)


def _by_penalty(fixture: Fixture, winner: Side) -> Result:
    """The winner keeps its goals, and gets no fewer than it would by a forfeit."""
    result = fixture_states.forfeit(fixture, [winner.other], Result.Source.ORGANISER)
    goals = f"{winner}_goals"
    setattr(result, goals, max(getattr(result, goals), getattr(fixture.result, goals)))
    result.is_penalty = True
    return result
