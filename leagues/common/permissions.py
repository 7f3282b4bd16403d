"""Who may do what. Services, views, lists and templates all ask these rules.

A `may_…` rule gives a right. The others say what someone is, for lists of their own things.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import EVERY_ROW, permission
from leagues.models import (
    Announcement,
    CalendarPlan,
    Club,
    Competition,
    Entry,
    Federation,
    Fixture,
    LogLine,
    Member,
    Merger,
    Message,
    RosterPlace,
    Scoresheet,
    Side,
    Transfer,
    Upload,
)
from leagues.models.clubs import HAS_A_FULL_ACCOUNT

SHEET_LEFT_UNSENT = timedelta(hours=4)


# Federations


@permission(Federation)
def is_officer(user: User) -> Q:
    return Q(pk__in=user.federations.values("pk"))


@permission(Federation)
def may_run_federation(user: User) -> Q:
    return EVERY_ROW if user.is_superuser else is_officer.condition(user)


@permission(Announcement, anyone=Q(is_public=True))
def may_read_news(user: User) -> Q:
    captained = Competition.objects.filter(pk__in=manages.all(user).values("competition"))
    return (
        Q(federation__in=may_run_federation.all(user))
        | Q(competition__in=may_organise.all(user))
        | Q(competition__in=captained)
        | Q(federation__in=captained.values("federation"))
    )


# Competitions


@permission(Competition)
def organises(user: User) -> Q:
    helps = Q(pk__in=user.co_organised.values("pk"))
    return Q(organiser=user) | helps | Q(federation__in=user.federations.values("pk"))


@permission(Competition)
def may_organise(user: User) -> Q:
    return EVERY_ROW if user.is_superuser else organises.condition(user)


@permission(Competition)
def owns(user: User) -> Q:
    """May give it away, or tie it to another. A co-organiser only helps."""
    alone = Q(federation=None) & (Q(organiser=user) | Q(organiser=None) & organises.condition(user))
    theirs = alone | Q(federation__in=user.federations.values("pk"))
    return EVERY_ROW if user.is_superuser else theirs


@permission(Competition, anyone=Q(listed=True))
def may_find(user: User) -> Q:
    """In lists and links. Whoever has an unlisted competition's address can open it."""
    is_for_them = Q(club__in=user.memberships.current().values("club"))
    plays = Q(pk__in=belongs_to.all(user).values("competition"))
    return organises.condition(user) | is_for_them | plays


def may_start_next_season(user: User | None, competition: Competition) -> bool:
    return all(may_organise(user, division) for division in competition.divisions())


@permission(LogLine, anyone=Q(is_reason_public=True))
def may_read_reason(user: User) -> Q:
    theirs = LogLine.objects.filter(clubs__members__in=user.memberships.current())
    own = user.roster_places.filter(entry__club=None).values("entry")
    played = Fixture.objects.filter(Q(home__in=own) | Q(away__in=own))
    organised = Q(competition__in=may_organise.all(user)) | Q(
        federation__in=may_run_federation.all(user)
    )
    return Q(pk__in=theirs.values("pk")) | Q(fixture__in=played) | organised


@permission(CalendarPlan)
def may_use_plan(user: User) -> Q:
    return Q(user=user) & ~Q(
        competitions__in=Competition.objects.exclude(pk__in=may_organise.all(user))
    )


@permission(Upload)
def may_go_on_with_import(user: User) -> Q:
    return Q(user=user)


# Clubs


def _is_a_captain(user: User) -> Q:
    return Q(pk__in=user.memberships.filter(is_captain=True).values("club"))


def _keeps(user: User) -> Q:
    return Q(keeper=user) | Q(federation__in=user.federations.values("pk"))


@permission(Club)
def captains(user: User) -> Q:
    return _is_a_captain(user) & Q(archived_at=None)


@permission(Club)
def answers_for_club(user: User) -> Q:
    return captains.condition(user) | _keeps(user)


@permission(Club)
def may_run_club(user: User) -> Q:
    """Its captains or, while it has none, the organisers of the competitions that it plays in."""
    helps = Exists(Entry.objects.filter(club=OuterRef("pk"), competition__in=organises.all(user)))
    stands_in = EVERY_ROW if user.is_superuser else _keeps(user) | Q(helps)
    return _is_a_captain(user) | (~Q(kind=Club.Kind.REGISTERED) & stands_in)


_IS_ENTERED = Exists(Entry.objects.filter(club=OuterRef("pk")))
_HAS_A_PAST = Exists(Merger.objects.filter(into=OuterRef("pk"), kind=Merger.Kind.UNION))


@permission(Club, anyone=~Q(kind=Club.Kind.TYPED) | Q(_IS_ENTERED) | Q(_HAS_A_PAST))
def may_see_club(user: User) -> Q:
    """An organiser's club that is in no competition is theirs alone to see."""
    return may_run_club.condition(user)


_IS_LISTED = Exists(Entry.objects.filter(club=OuterRef("pk"), competition__listed=True))


@permission(Club, anyone=Q(kind=Club.Kind.REGISTERED) | Q(_IS_LISTED))
def may_find_club(user: User) -> Q:
    """By a link from another club. The address of one that plays unlisted is a secret."""
    return may_run_club.condition(user)


@permission(Club)
def may_bring(user: User) -> Q:
    """The clubs whose members an organiser may enter as players."""
    return answers_for_club.condition(user) & ~Q(kind=Club.Kind.ROBOT) & Q(archived_at=None)


def may_enter_club(user: User, club: Club, competition: Competition) -> bool:
    if not may_run_club(user, club):
        return False
    if club.kind == Club.Kind.REGISTERED:
        return True
    # Its organisers would run the club from then on, and a mere helper cannot grant that.
    same_federation = club.federation_id and club.federation_id == competition.federation_id
    is_theirs = (
        user.is_superuser
        or same_federation
        or club.keeper_id in {user.pk, competition.organiser_id or 0}
    )
    return may_organise(user, competition) and (
        is_theirs or competition.entries.filter(club=club).exists()
    )


def _is_on_a_roster(competitions: Q) -> Q:
    """Or was, until a transfer."""
    teams = Entry.objects.admitted().filter(competitions)
    left = Transfer.objects.filter(origin__member=OuterRef("pk"), teams_left__in=teams)
    there = RosterPlace.objects.filter(member=OuterRef("pk"), entry__in=teams)
    return Q(Exists(there)) | Q(Exists(left))


_IS_NOT_A_TYPED_NAME = HAS_A_FULL_ACCOUNT | Q(club__kind=Club.Kind.ROBOT)


@permission(Member, anyone=_IS_NOT_A_TYPED_NAME | _is_on_a_roster(Q(competition__listed=True)))
def may_see_member(user: User) -> Q:
    """A typed name is shown to its own club, and with the competitions that it was typed for."""
    if user.is_superuser:
        return EVERY_ROW
    return (
        Q(club__in=Club.objects.filter(_keeps(user)))
        | Q(club__in=user.memberships.current().values("club"))
        | _is_on_a_roster(Q(competition__in=may_find.all(user)))
        | Q(pk__in=organises.all(user).filter(typed_names__isnull=False).values("typed_names"))
    )


@permission(Member)
def may_remove_member(user: User) -> Q:
    return Q(user=user) | Q(club__in=may_run_club.all(user))


@permission(Member)
def may_vouch_for(user: User) -> Q:
    """For someone with no full account: to print their code, and so to be able to play as them."""
    theirs = RosterPlace.objects.filter(competition__in=may_organise.all(user)).values("member")
    is_theirs = Q(club__in=may_run_club.all(user)) | Q(club=None, pk__in=theirs)
    is_a_typed_name = Q(user=None) | Q(user__code__gt="")
    return is_theirs & is_a_typed_name & Q(left_at=None) & ~Q(club__kind=Club.Kind.ROBOT)


# Teams. Each is run as its club is or, if it has none, by its own players.


def _is_a_typed_player_in(competitions: QuerySet[Competition]) -> Q:
    return Q(club=None, kind=Entry.Kind.TYPED, competition__in=competitions)


def _is_of(clubs: Q, user: User) -> Q:
    own = user.roster_places.filter(entry__club=None).values("entry")
    return Q(club__in=Club.objects.filter(clubs)) | Q(pk__in=own)


@permission(Entry)
def belongs_to(user: User) -> Q:
    return _is_of(Q(pk__in=user.memberships.current().values("club")), user)


@permission(Entry)
def follows(user: User) -> Q:
    return Q(pk__in=user.roster_places.values("entry")) | _is_of(_is_a_captain(user), user)


@permission(Entry)
def manages(user: User) -> Q:
    return _is_of(captains.condition(user), user)


@permission(Entry)
def answers_for_team(user: User) -> Q:
    typed = _is_a_typed_player_in(user.organised.all())
    return _is_of(answers_for_club.condition(user), user) | typed


@permission(Entry)
def may_manage(user: User) -> Q:
    typed = _is_a_typed_player_in(may_organise.all(user))
    return _is_of(may_run_club.condition(user), user) | typed


@permission(Entry)
def may_see_answers(user: User) -> Q:
    return may_manage.condition(user) | Q(pk__in=user.roster_places.values("entry"))


@permission(Entry)
def may_change_entry(user: User) -> Q:
    return may_manage.condition(user) | Q(competition__in=may_organise.all(user))


# Fixtures. A page asks several of these at once, so someone's role is read first.


@dataclass(frozen=True)
class Role:
    """What someone is to a fixture."""

    captain_of: list[Side]
    member: Member | None
    organises: bool
    plays_for: Side | None = None

    @property
    def sides(self) -> list[Side]:
        """Those whose answers and whose own thread they read."""
        return [side for side in Side if side in self.captain_of or side == self.plays_for]

    @property
    def may_speak_for_a_side(self) -> bool:
        return bool(self.captain_of)

    @property
    def may_handle_sheets(self) -> bool:
        return bool(self.captain_of or self.organises)

    @property
    def may_use_thread(self) -> bool:
        return bool(self.captain_of or self.member or self.organises)

    def may_answer_for(self, side: str) -> bool:
        """To an offer or a sheet that came from `side`."""
        return bool(side) and Side(side).other in self.captain_of


def role_in(fixture: Fixture, user: User | None) -> Role:
    if user is None:
        return Role([], None, False)
    teams = {side: team for side in Side if not (team := fixture.team(side)).is_robot}
    sides = [side for side, team in teams.items() if may_manage(user, team)]
    place, organises = roster_place_in(fixture, user), may_organise(user, fixture.competition)
    if place is None:
        return Role(sides, None, organises)
    return Role(sides, place.member, organises, fixture.side_of(place.entry_id))


def roster_place_in(fixture: Fixture, user: User) -> RosterPlace | None:
    places = user.roster_places.filter(entry__in=[fixture.home_id, fixture.away_id])
    return places.select_related("member").first()


def may_read_message(role: Role, message: Message) -> bool:
    if message.team_id is None:
        return role.may_use_thread
    return message.team_id in {message.fixture.team(side).pk for side in role.sides}


def may_keep_sheet(role: Role, fixture: Fixture, sheet: Scoresheet | None) -> bool:
    if sheet is None:
        return fixture.awaits_a_sheet and role.may_handle_sheets
    is_theirs = sheet.side in role.captain_of if sheet.side else role.organises
    is_forgotten = sheet.opened_at < timezone.now() - SHEET_LEFT_UNSENT
    return (is_theirs or (is_forgotten and role.may_handle_sheets)) and sheet.submitted_at is None


def may_answer_sheet(role: Role, fixture: Fixture, sheet: Scoresheet | None) -> bool:
    is_reported = fixture.status == Fixture.Status.REPORTED
    return sheet is not None and is_reported and role.may_answer_for(sheet.side)


def may_uphold_sheet(role: Role, fixture: Fixture, sheet: Scoresheet | None) -> bool:
    """An organiser need not wait for an answer, unless the sheet is that of their own real team."""
    if sheet is None or not role.organises:
        return False
    is_their_own = sheet.side in role.captain_of and fixture.team(sheet.side).is_registered
    is_unanswered = fixture.status == Fixture.Status.REPORTED and not is_their_own
    return is_unanswered or fixture.status == Fixture.Status.DISPUTED
