from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from leagues.common import fixture_states, log, notices
from leagues.common.locks import organising
from leagues.models import Competition, Entry, Fixture
from leagues.stages import progress
from leagues.stages.formats import Format


def can_undo_results(competition: Competition) -> bool:
    """Once a knock-out is set, what led to it stands."""
    return not Format(competition).is_seeded


def withdraw(entry: Entry, by: User, fate: str, reason: str = "", *, publish: bool = False) -> None:
    competition = entry.competition
    with organising(competition, by):
        if not (competition.is_drawn and competition.entries.active().contains(entry)):
            raise ValidationError(_("Only a team that is in the draw can withdraw."))
        entry.status, entry.withdrew_early = Entry.Status.WITHDRAWN, can_undo_results(competition)
        entry.fate = fate = fate if entry.withdrew_early else Entry.Fate.KEEP
        entry.save(update_fields=["status", "withdrew_early", "fate"])
        fixtures = competition.fixtures.of_team(entry).exclude(status=Fixture.Status.VOID)
        for fixture in fixtures.for_display():
            if fate == Entry.Fate.VOID:
                fixture_states.void_for_withdrawal(fixture)
                notices.tell(fixture, Kind.TIMES, "cancelled", by)
            elif fate == Entry.Fate.FORFEIT or fixture.result is None:
                notices.tell_result(fixture, fixture_states.walk_over(fixture))
        why = log.Reason(reason, publish)
        log.write(competition, f"withdrew_{fate}", by, reason=why, club=entry)
        progress.advance(competition)


def reinstate(entry: Entry, by: User) -> None:
    """Take a withdrawal back: its results return, and its other matches are to be played."""
    competition = entry.competition
    with organising(competition, by):
        if competition.entries.filter(replaces=entry).exists():
            raise ValidationError(_("Another club has taken its place and its matches."))
        gone = competition.entries.filter(pk=entry.pk, status=Entry.Status.WITHDRAWN)
        if not gone.update(status=Entry.Status.CONFIRMED, withdrew_early=False, fate=""):
            raise ValidationError(_("This team has not withdrawn."))
        changed = competition.fixtures.of_team(entry).filter(before_withdrawal__isnull=False)
        for fixture in changed.for_display():
            fixture_states.undo_withdrawal(fixture)
            _apply_fates(fixture)
        log.write(competition, "reinstated", by, club=entry)
        notices.tell_everyone(competition, "reinstated", by, club=entry)
        progress.advance(competition)


def _apply_fates(fixture: Fixture) -> None:
    fates = {fixture.home.fate, fixture.away.fate}
    if Entry.Fate.VOID in fates:
        fixture_states.void_for_withdrawal(fixture)
    elif Entry.Fate.FORFEIT in fates or (Entry.Fate.KEEP in fates and not fixture.result_id):
        fixture_states.walk_over(fixture)


def settle_new_fixtures(competition: Competition) -> None:
    """Fixtures added after a team withdrew go the way that its others went."""
    gone = competition.entries.filter(status=Entry.Status.WITHDRAWN)
    for fixture in competition.fixtures.of_teams(gone).unplayed().for_display():
        _apply_fates(fixture)
