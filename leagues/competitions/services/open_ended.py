"""Starting and ending a competition that has no calendar, such as a ladder or a club night."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from games.services.tables import secure_random
from leagues.common import fixture_states, log, notices
from leagues.common.locks import organising
from leagues.competitions.services import draw
from leagues.models import Competition
from leagues.stages import progress
from leagues.stages.formats import Format


def start_or_pair(competition: Competition, by: User) -> None:
    """The draw with no preview, for people who are waiting; or a club night's next matches."""
    with organising(competition, by):
        if not competition.is_drawn:
            draw.make(competition, secure_random.randrange(10**9))
            code = "drawn" if Format(competition).first.has_calendar else "started"
            notices.tell_everyone(competition, code, by)
        Format(competition).first.pair_now()


def set_ended(competition: Competition, by: User, *, is_ended: bool) -> None:
    """Matches that have not begun are called off, and those under way still count."""
    with organising(competition, by):
        if Format(competition).first.has_calendar or not competition.is_drawn:
            raise ValidationError(_("This competition ends with its last match."))
        competition.stages.update(closed_at=timezone.now() if is_ended else None)
        for fixture in competition.fixtures.unplayed().for_display() if is_ended else ():
            fixture_states.void(fixture)
            notices.announce_change(fixture, "cancelled", by)
        log.write(competition, "ended" if is_ended else "goes_on", by, competition=competition)
        progress.advance(competition)
