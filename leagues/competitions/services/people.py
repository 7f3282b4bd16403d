"""Getting a player or a pair into a competition."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts import codes
from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from leagues.clubs.services import players
from leagues.common import notices
from leagues.common.barred_names import refuse_barred_name
from leagues.common.locks import changing, organising
from leagues.common.permissions import may_bring, may_organise
from leagues.competitions.services import check_in, entries
from leagues.models import Club, Competition, Entry, Member, RosterPlace
from leagues.rules.names import name_key

MOST_CLUBS = 30


class Typed(NamedTuple):
    names: list[str]
    club: str = ""


def entry_of(user: User | None, competition: Competition) -> Entry | None:
    return competition.entries.filter(club=None, roster__user=user).first() if user else None


def takes_a_name_alone(competition: Competition) -> bool:
    return competition.checks_in and competition.club_id is None


def why_not_for(user: User | None, competition: Competition) -> str:
    club = competition.club
    if club and not (user and club.members.current().filter(user=user).exists()):
        return _("This competition is for the members of %(club)s.") % {"club": club}
    if user and user.code and not (club or takes_a_name_alone(competition)):
        return _("This takes a full account")
    return ""


def enter(
    competition: Competition,
    by: User | None,
    name: str,
    member_of: str = "",
    partner: User | str | None = None,
) -> User:
    """Gives who they now are. A name alone gets a code of its own, good for nothing else.

    A `partner` with an account is invited, and one who is only a name is entered at once.
    """
    with changing(competition):
        require(by or takes_a_name_alone(competition))
        if refusal := why_not_for(by, competition):
            raise ValidationError(refusal)
        if by and entry_of(by, competition):
            return by
        if by is None or (by.code and not competition.club):
            by = codes.new_player(name)
        me = _as_a_player(by, competition, name)
        if place := _typed_place(competition, name):
            _claim(place, me)
        else:
            _enter_anew(competition, by, me, member_of, partner)
        return by


def _as_a_player(user: User, competition: Competition, name: str) -> Member:
    if competition.club:
        return competition.club.members.current().get(user=user)
    return Member.objects.create(user=user, name=name)


def _typed_place(competition: Competition, name: str) -> RosterPlace | None:
    """On the day, a name that the organiser typed goes to whoever checks in under it."""
    if not (takes_a_name_alone(competition) and check_in.is_open(competition)):
        return None
    places = competition.roster_places.filter(user=None).select_related("member", "entry")
    if competition.is_drawn:
        places = places.filter(entry__status=Entry.Status.ABSENT)
    return next((each for each in places if name_key(each.member.name) == name_key(name)), None)


def _claim(place: RosterPlace, me: Member) -> None:
    """The typed name may be a club's member, whom nobody can become just by saying so."""
    me.name = place.member.name
    me.save(update_fields=["name"])
    place.member, place.user = me, me.user
    place.save()
    players.take_their_names(place.entry)
    check_in.mark(place.entry)


def _enter_anew(
    competition: Competition, by: User, me: Member, member_of: str, partner: User | str | None
) -> None:
    _require_open(competition, by)
    if competition.is_for_pairs and not partner:
        raise ValidationError(_("Say who your partner is."))
    here = timezone.now() if check_in.is_open(competition) else None
    facts: dict[str, object] = {"member_of": member_of, "checked_in_at": here}
    if isinstance(partner, User):
        if partner == by or entry_of(partner, competition) or why_not_for(partner, competition):
            raise ValidationError(_("%(name)s cannot be your partner here.") % {"name": partner})
        facts |= {"status": Entry.Status.PARTNER, "partner": partner}
        entry = players.new_entry(competition, [me], **facts)
        notices.tell_player({partner.pk}, entry, "partner_wanted")
    else:
        require(not partner or takes_a_name_alone(competition))
        people = [me, Member(name=partner)] if partner else [me]
        entries.admit_or_ask(players.new_entry(competition, people, **facts), by)


def _require_open(competition: Competition, by: User) -> None:
    if not may_organise(by, competition) and (refusal := entries.why_closed(competition)):
        raise ValidationError(refusal)


def answer_partner(entry: Entry, by: User, *, accept: bool) -> None:
    with changing(competition := entry.competition):
        if not competition.entries.filter(pk=entry.pk, partner=by).update(partner=None):
            raise ValidationError(_("This invitation no longer stands."))
        inviter, entry.partner = entry.managers(), None
        if not accept:
            notices.tell_player(inviter, entry, "partner_declined")
            entry.delete()
            return
        _require_open(competition, by)
        if refusal := why_not_for(by, competition):
            raise ValidationError(refusal)
        players.add(entry, _as_a_player(by, competition, by.username))
        players.refuse_a_namesake(entry)
        entries.admit_or_ask(entry, by)
        notices.tell_player(inviter, entry, "partner_accepted")


def invite(competition: Competition, by: User, player: User) -> None:
    with organising(competition, by):
        if competition.is_for_pairs or why_not_for(player, competition):
            raise ValidationError(_("%(name)s cannot be invited here.") % {"name": player})
        person = _as_a_player(player, competition, player.username)
        entries.offer_place(players.new_entry(competition, [person]), by)


def type_in(competition: Competition, by: User, lines: Sequence[Typed], *, here: bool) -> None:
    with organising(competition, by, teams_added=len(lines)):
        for names, club in lines:
            _bring(competition, [Member(name=each) for each in names], club, here=here)


def clubs_to_bring(competition: Competition, by: User | None) -> QuerySet[Club]:
    theirs = may_bring.all(by).filter(Exists(Member.objects.current().filter(club=OuterRef("pk"))))
    return theirs.filter(pk=competition.club_id) if competition.club_id else theirs[:MOST_CLUBS]


def enter_members(
    competition: Competition, by: User, club: Club, sides: Sequence[Sequence[Member]], *, here: bool
) -> None:
    with organising(competition, by, teams_added=len(sides)):
        require(may_bring.all(by).contains(club))
        for people in sides:
            require(all(each.club_id == club.pk and not each.left_at for each in people))
            _bring(competition, people, "" if club == competition.club else club.name, here=here)


def _bring(competition: Competition, people: Sequence[Member], club: str, *, here: bool) -> None:
    if len(people) != competition.team_size:
        raise ValidationError(_("A pair is two players."))
    now = timezone.now() if here else None
    entries.admit(players.new_entry(competition, people, member_of=club, checked_in_at=now))


def rename(entry: Entry, by: User, names: dict[Member, str], member_of: str) -> None:
    """To mend a slip. An account's name, or a club's for its member, is not the organiser's."""
    with organising(entry.competition, by):
        for member, name in names.items():
            require(member.club_id is None and not member.has_a_full_account)
            refuse_barred_name(entry.competition, name)
            member.name = name
            member.save(update_fields=["name"])
            User.objects.filter(pk=member.user_id or 0).update(first_name=name)
            players.follow(member)
        entry.competition.entries.filter(pk=entry.pk).update(member_of=member_of)
        entry.refresh_from_db()
        players.refuse_a_namesake(entry)
