from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from leagues.common import fixture_states, log, notices
from leagues.common.locks import changing, may_end_a_stage, organising
from leagues.common.permissions import may_change_entry
from leagues.models import Competition, Entry, Fixture
from leagues.stages import progress
from leagues.stages.formats import Format
from leagues.stages.leaving import take_out


def withdraw(entry: Entry, by: User, fate: str, reason: str = "", *, publish: bool = False) -> None:
    with organising(entry.competition, by):
        take_out(entry, by, fate, log.Reason(reason, publish))


def leave(entry: Entry, by: User) -> None:
    """A player or a pair needs nobody's leave to go. Their results stand."""
    may_change_entry.require(by, entry)
    require(entry.club_id is None)
    with changing(entry.competition, is_long=may_end_a_stage(entry.competition)):
        if entry.competition.status == Competition.Status.FINISHED:
            raise ValidationError(_("This competition has ended."))
        take_out(entry, by, Entry.Fate.KEEP)


def reinstate(entry: Entry, by: User) -> None:
    """Take a withdrawal back: its results return, and its other matches are to be played."""
    competition = entry.competition
    with organising(competition, by):
        if competition.entries.filter(replaces=entry).exists():
            raise ValidationError(_("Another club has taken its place and its matches."))
        gone = competition.entries.filter(pk=entry.pk, status=Entry.Status.WITHDRAWN)
        if not gone.update(
            status=Entry.Status.CONFIRMED, withdrew_early=False, fate="", left_at=None
        ):
            raise ValidationError(_("This team has not withdrawn."))
        changed = competition.fixtures.of_team(entry).filter(before_withdrawal__isnull=False)
        stage = Format(competition).first
        for fixture in changed.for_display():
            was_unplayed = fixture.before_withdrawal and not fixture.before_withdrawal["result"]
            if was_unplayed and stage.has_moved_on_from(fixture):
                changed.filter(pk=fixture.pk).update(before_withdrawal=None)
                continue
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
