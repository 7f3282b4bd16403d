"""Taking someone out of a competition that has been drawn."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from canonniers_site.notifications.models import Kind
from leagues.common import fixture_states, log, notices
from leagues.models import Competition, Entry, Fixture
from leagues.stages import progress
from leagues.stages.formats import Format


def can_undo_results(competition: Competition) -> bool:
    """Once a knock-out is set, what led to it stands. So does what made a ladder's order."""
    format_ = Format(competition)
    return not (format_.is_seeded or format_.first.takes_challenges)


def take_out(entry: Entry, by: User | None, fate: str, why: log.Reason = log.NO_REASON) -> None:
    """The caller holds the lock."""
    competition = entry.competition
    if not (competition.is_drawn and competition.entries.active().contains(entry)):
        raise ValidationError(_("Only a team that is in the draw can withdraw."))
    entry.status, entry.withdrew_early = Entry.Status.WITHDRAWN, can_undo_results(competition)
    entry.fate = fate = fate if entry.withdrew_early else Entry.Fate.KEEP
    entry.left_at = timezone.now()
    entry.save(update_fields=["status", "withdrew_early", "fate", "left_at"])
    fixtures = competition.fixtures.of_team(entry).exclude(status=Fixture.Status.VOID)
    for fixture in fixtures.for_display():
        if fate == Entry.Fate.VOID:
            fixture_states.void_for_withdrawal(fixture)
            notices.tell(fixture, Kind.TIMES, "cancelled", by)
        elif fate == Entry.Fate.FORFEIT or fixture.result is None:
            notices.tell_result(fixture, fixture_states.walk_over(fixture))
    log.write(competition, f"withdrew_{fate}", by, reason=why, club=entry)
    announce(entry.channel)
    progress.advance(competition)
