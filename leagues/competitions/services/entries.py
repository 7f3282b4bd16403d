"""Getting into a competition. It takes the consent of both the captain and the organiser."""

from collections.abc import Collection
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from leagues.clubs.services import clubs, players, robots, rosters, teams, typed_names
from leagues.clubs.services.owners import Owner
from leagues.clubs.services.teams import next_team
from leagues.common import notices
from leagues.common.locks import changing, organising
from leagues.common.permissions import (
    may_change_entry,
    may_enter_club,
    may_manage,
    may_organise,
    may_run_club,
)
from leagues.competitions.services import late_entries
from leagues.models import Club, Competition, Entry
from leagues.stages.formats import Format


def enter(competition: Competition, club: Club, by: User) -> Entry:
    """A captain enters a team. If the club is in already, this is its next team."""
    require(may_enter_club(by, club, competition))
    with changing(competition):
        if invitation := competition.entries.filter(club=club, status=Entry.Status.INVITED).first():
            return admit(invitation)
        if not may_organise(by, competition) and (refusal := why_closed(competition)):
            raise ValidationError(refusal)
        return admit_or_ask(next_team(competition, club), by)


def admit_or_ask(entry: Entry, by: User) -> Entry:
    competition = entry.competition
    if competition.entry_policy == Competition.Policy.OPEN or may_organise(by, competition):
        return admit(entry)
    entry.status = Entry.Status.REQUESTED
    entry.save()
    notices.tell_about_entry(entry, "entry_requested", by)
    return entry


def why_closed(competition: Competition) -> str:
    """Why a captain or a player cannot enter unasked, if there is a reason."""
    stage = Format(competition).first
    lets_people_in = competition.checks_in or not stage.has_calendar
    if competition.is_drawn and not (lets_people_in and stage.takes_newcomers):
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
        return offer_place(next_team(competition, club), by)


def offer_place(entry: Entry, by: User) -> Entry:
    """The organiser's consent, and the captain's too if they are one."""
    entry.status = Entry.Status.INVITED
    entry.save()
    if may_manage(by, entry):
        return admit(entry)
    notices.tell_about_entry(entry, "club_invited", by)
    return entry


def carry_over(old: Entry, competition: Competition, by: User) -> None:
    """A team with a captain must consent again. The caller holds the lock."""
    if entry := (teams.successor if old.club else players.successor)(old, competition):
        typed_names.carry_over(old, competition)
        if entry.is_registered if old.club else entry.is_rated:
            offer_place(entry, by)
        else:
            admit(entry)


def enter_all_of(source: Competition, competition: Competition, by: User) -> int:
    """Its teams, but for those of clubs that are here already. Gives how many they are."""
    may_organise.require(by, source)
    here = competition.entries.exclude(club=None).values("club")
    with organising(competition, by, teams_added=source.entries.count()):
        theirs = list(source.entries.active().exclude(club__in=here).select_related("club"))
        for entry in teams.one_for_each_union(theirs, competition):
            carry_over(entry, competition, by)
    return len(theirs)


def accept(entry: Entry, by: User) -> None:
    """Give the consent that is missing: the captain's, or the organiser's."""
    with changing(entry.competition):
        entry.refresh_from_db(fields=["status"])
        if entry.status == Entry.Status.INVITED:
            may_manage.require(by, entry)
        else:
            may_organise.require(by, entry.competition)
        if entry.status in {Entry.Status.INVITED, Entry.Status.REQUESTED}:
            admit(entry)
            notices.tell_about_entry(entry, "entry_accepted", by)


def remove(entry: Entry, by: User) -> None:
    """Decline, turn down or take back an entry that has no fixtures."""
    may_change_entry.require(by, entry)
    with changing(entry.competition):
        if entry.competition.is_drawn and entry.competition.entries.admitted().contains(entry):
            raise ValidationError(_("This entry has fixtures, so it can only be withdrawn."))
        notices.tell_about_entry(entry, "entry_removed", by)
        entry.delete()


def type_in(
    competition: Competition, by: User, names: list[tuple[str, str]], own: Collection[Club] = ()
) -> None:
    """Enter clubs, by name and town, that are the organiser's own and need never sign in."""
    with organising(competition, by, teams_added=len(names) + len(own)):
        owner, listed = Owner.of(competition, by), competition.listed
        if taken := clubs.with_a_captain(owner, names):
            raise ValidationError(
                _("%(club)s has a captain on this site. Invite it instead.") % {"club": taken[0]}
            )
        typed = [clubs.kept_club(owner, name, town, listed=listed) for name, town in names]
        for club in [*own, *typed]:
            if club.kind == Club.Kind.REGISTERED:  # it was typed once, and merged since
                raise ValidationError(
                    _("%(club)s has a captain on this site. Invite it instead.") % {"club": club}
                )
            if club.entries.exists() and not may_run_club(by, club):
                raise ValidationError(
                    _("%(club)s plays in another competition. Only its organiser can enter it.")
                    % {"club": club}
                )
            if competition.entries.filter(club=club).exists():
                raise ValidationError(_("%(club)s is already entered.") % {"club": club})
            admit(next_team(competition, club))


def add_robots(competition: Competition, by: User, number: int) -> None:
    with organising(competition, by, teams_added=number):
        for club in islice(robots.clubs_for(competition, competition.organiser or by), number):
            admit(next_team(competition, club))


def _why_full(competition: Competition) -> str:
    if competition.entries.active().count() < competition.entry_limit:
        return ""
    return _("The competition is full: it takes %(limit)s entries.") % {
        "limit": competition.entry_limit
    }


def admit(entry: Entry) -> Entry:
    competition = entry.competition
    if refusal := _why_full(competition):
        raise ValidationError(refusal)
    vacancy = late_entries.vacancy(competition) if competition.is_drawn else None
    if competition.is_drawn and vacancy is None:
        raise ValidationError(_("The fixtures are drawn, and there is no place left to fill."))
    entry.status = Entry.Status.CONFIRMED
    entry.save()
    if entry.club_id:
        rosters.fill(entry)
        rosters.tell_those_left_off(entry)
    if vacancy:
        late_entries.fill(vacancy, entry)
    return entry


def set_seeds(competition: Competition, by: User, seeds: dict[Entry, int | None]) -> None:
    with organising(competition, by):
        for entry, seed in seeds.items():
            competition.entries.filter(pk=entry.pk).update(seed=seed)
