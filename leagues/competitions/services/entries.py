"""Getting into a competition. It takes the consent of both the captain and the organiser."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import clubs, rosters
from leagues.common import notices
from leagues.common.locks import changing, organising, require_captain, require_organiser
from leagues.competitions.services import late_entries
from leagues.models import Club, Competition, Entry


def enter(competition: Competition, club: Club, by: User) -> Entry:
    """A captain enters a team. If the club is in already, this is its next team."""
    require_captain(club, by)
    if club.kind != Club.Kind.REGISTERED:
        require_organiser(competition, by)
        # Its organisers would run the club from then on, and a mere helper cannot grant that.
        is_in = competition.entries.filter(club=club).exists()
        if not (is_in or by.is_superuser or club.keeper_id in {by.pk, competition.organiser_id}):
            raise PermissionDenied
    with changing(competition):
        if invitation := competition.entries.filter(club=club, status=Entry.Status.INVITED).first():
            return _admit(invitation)
        if competition.is_run_by(by):
            return _admit(next_team(competition, club))
        if refusal := why_closed(competition):
            raise ValidationError(refusal)
        entry = next_team(competition, club)
        if competition.entry_policy == Competition.Policy.OPEN:
            return _admit(entry)
        entry.status = Entry.Status.REQUESTED
        entry.save()
        notices.tell_about_entry(entry, "entry_requested", by)
        return entry


def why_closed(competition: Competition) -> str:
    """Why a captain cannot enter unasked, if there is a reason."""
    if competition.is_drawn:
        return _("The fixtures are drawn, so entries are closed.")
    if competition.entry_policy == Competition.Policy.INVITATION:
        return _("This competition is by invitation only.")
    if competition.entry_deadline and competition.has_passed(competition.entry_deadline):
        return _("Entries closed on %(date)s.") % {"date": date_format(competition.entry_deadline)}
    return _why_full(competition)


def invite(competition: Competition, club: Club, by: User) -> Entry:
    with organising(competition, by):
        if club.kind != Club.Kind.REGISTERED or club.archived_at:
            raise ValidationError(_("Only a club with a captain can be invited."))
        if competition.entries.filter(club=club, status=Entry.Status.INVITED).exists():
            raise ValidationError(_("%(club)s is already invited.") % {"club": club})
        return offer_place(competition, club, by)


def offer_place(competition: Competition, club: Club, by: User) -> Entry:
    """The organiser's consent, and the captain's too if they are one. The caller holds the lock."""
    entry = next_team(competition, club)
    if club.is_run_by(by):
        return _admit(entry)
    entry.status = Entry.Status.INVITED
    entry.save()
    notices.tell_about_entry(entry, "club_invited", by)
    return entry


def accept(entry: Entry, by: User) -> None:
    """Give the consent that is missing: the captain's, or the organiser's."""
    with changing(entry.competition):
        entry.refresh_from_db(fields=["status"])
        if entry.status == Entry.Status.INVITED:
            require_captain(entry.club, by)
        else:
            require_organiser(entry.competition, by)
        if entry.is_unconfirmed:
            _admit(entry)
            notices.tell_about_entry(entry, "entry_accepted", by)


def remove(entry: Entry, by: User) -> None:
    """Decline, turn down or take back an entry that has no fixtures."""
    if not entry.competition.is_run_by(by):
        require_captain(entry.club, by)
    with changing(entry.competition):
        if entry.competition.is_drawn and entry.competition.entries.admitted().contains(entry):
            raise ValidationError(_("This team has fixtures, so it can only be withdrawn."))
        notices.tell_about_entry(entry, "entry_removed", by)
        entry.delete()


def type_in(
    competition: Competition, by: User, names: list[tuple[str, str]], own: Collection[Club] = ()
) -> None:
    """Enter clubs, by name and town, that are the organiser's own and need never sign in."""
    with organising(competition, by, teams_added=len(names) + len(own)):
        if taken := clubs.with_a_captain(competition.organiser, names):
            raise ValidationError(
                _("%(club)s has a captain on this site. Invite it instead.") % {"club": taken[0]}
            )
        keeper, listed = competition.organiser or by, competition.listed
        typed = [clubs.kept_club(keeper, name, town, listed=listed) for name, town in names]
        for club in [*own, *typed]:
            if club.entries.exists() and not club.is_run_by(by):
                raise ValidationError(
                    _("%(club)s plays in another competition. Only its organiser can enter it.")
                    % {"club": club}
                )
            if competition.entries.filter(club=club).exists():
                raise ValidationError(_("%(club)s is already entered.") % {"club": club})
            _admit(next_team(competition, club))


def admit_own(competition: Competition, club: Club) -> Entry:
    """For a club that needs no captain's consent. The caller holds the lock."""
    return _admit(next_team(competition, club))


def next_team(competition: Competition, club: Club) -> Entry:
    if club.archived_at:
        raise ValidationError(_("%(club)s is archived.") % {"club": club})
    taken = set(competition.entries.filter(club=club).values_list("number", flat=True))
    number = min(set(range(1, len(taken) + 2)) - taken)
    return Entry(competition=competition, club=club, number=number)


def _why_full(competition: Competition) -> str:
    if competition.entries.active().count() < competition.entry_limit:
        return ""
    return _("The competition is full: it takes %(limit)s teams.") % {
        "limit": competition.entry_limit
    }


def _admit(entry: Entry) -> Entry:
    competition = entry.competition
    if refusal := _why_full(competition):
        raise ValidationError(refusal)
    vacancy = late_entries.vacancy(competition) if competition.is_drawn else None
    if competition.is_drawn and vacancy is None:
        raise ValidationError(_("The fixtures are drawn, and there is no place left to fill."))
    entry.status = Entry.Status.CONFIRMED
    entry.save()
    rosters.fill(entry)
    rosters.tell_those_left_off(entry)
    if vacancy:
        late_entries.fill(vacancy, entry)
    return entry


def set_seeds(competition: Competition, by: User, seeds: dict[Entry, int | None]) -> None:
    with organising(competition, by):
        for entry, seed in seeds.items():
            competition.entries.filter(pk=entry.pk).update(seed=seed)
