"""Who is here on the day, and who sits a round out."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from leagues.common.locks import changing, organising
from leagues.common.permissions import may_change_entry, may_organise
from leagues.competitions.services import entries
from leagues.models import Competition, Entry
from leagues.stages.formats import Format


def is_open(competition: Competition) -> bool:
    """To the players. The organiser can check anyone in at any time."""
    return competition.is_open_for_check_in and competition.status != Competition.Status.FINISHED


def is_in(entry: Entry) -> bool:
    """Once is enough, except at a club night."""
    if Format(entry.competition).first.pairs_on_request:
        return entry.is_here_today
    return entry.checked_in_at is not None


def can_check_out(competition: Competition) -> bool:
    """Someone who is in a draw withdraws instead."""
    return not competition.is_drawn or Format(competition).first.pairs_on_request


def say(entry: Entry, by: User, *, is_here: bool) -> None:
    competition = entry.competition
    may_change_entry.require(by, entry)
    with changing(competition):
        entry.refresh_from_db(fields=["status"])
        if not (is_open(competition) or may_organise(by, competition)):
            raise ValidationError(_("Check-in opens on the day."))
        if is_here:
            mark(entry)
        elif can_check_out(competition):
            competition.entries.filter(pk=entry.pk).update(checked_in_at=None)
            announce(entry.channel)
        else:
            raise ValidationError(_("This entry has fixtures, so it can only be withdrawn."))


def mark(entry: Entry) -> None:
    """The caller holds the lock. Someone who missed the draw joins late."""
    entry.checked_in_at = timezone.now()
    entry.save(update_fields=["checked_in_at"])
    announce(entry.channel)
    if entry.status == Entry.Status.ABSENT:
        entries.admit(entry)


def everyone(competition: Competition, by: User) -> None:
    with organising(competition, by):
        competition.entries.active().update(checked_in_at=timezone.now())
        announce(competition.hall_channel)


def sit_out(entry: Entry, by: User, *, sits_out: bool) -> None:
    competition = entry.competition
    may_change_entry.require(by, entry)
    with changing(competition):
        if sits_out and not Format(competition).first.can_be_sat_out:
            raise ValidationError(_("No round is left that can be sat out."))
        competition.entries.filter(pk=entry.pk).update(sits_out=sits_out)
        announce(entry.channel)
