"""Making one club of two records, and a new club of two that join."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.clubs.services import clubs, register
from leagues.clubs.services.owners import Owner
from leagues.clubs.services.teams import unions_in, update_entries
from leagues.common import log
from leagues.common.slugs import save_with_slug
from leagues.models import Club, Competition, Entry, Federation, LogLine, Member, Merger, Room
from leagues.models.clubs import ClubQuerySet
from leagues.register.services import mergers
from leagues.register.services.mergers import change
from leagues.rules.names import name_key


def clubs_of(federation: Federation) -> ClubQuerySet:
    """Those that it owns, and any other that has taken part."""
    entered = Entry.objects.admitted().filter(competition__federation=federation).values("club")
    theirs = Club.objects.filter(Q(federation=federation) | Q(pk__in=entered), merged_into=None)
    return theirs.exclude(kind=Club.Kind.ROBOT)


def _require_two(federation: Federation, one: Club, other: Club) -> None:
    if clubs_of(federation).filter(pk__in=[one.pk, other.pk]).count() != 2:
        raise ValidationError(_("Choose two different clubs of the federation."))
    for club in (one, other):
        if union := unions_in(federation.pk).get(club.pk):
            raise ValidationError(
                _("%(club)s is now part of %(other)s.") % {"club": club, "other": union}
            )


def _refuse_what_is_not_ours(federation: Federation, kept: Club, other: Club) -> None:
    facts = {"club": other, "other": kept}
    if other.kind != Club.Kind.TYPED:
        raise ValidationError(_("%(club)s has a captain, so it must be the one to keep.") % facts)
    entered = Competition.objects.filter(entries__club=other)
    if other.federation != federation and entered.exclude(federation=federation).exists():
        raise ValidationError(_("%(club)s also plays outside the federation.") % facts)
    unfinished = entered.exclude(status=Competition.Status.FINISHED)
    if kept.kind == Club.Kind.REGISTERED and unfinished.exists():
        raise ValidationError(
            _(
                "%(club)s is in a competition that the captain of %(other)s has not agreed to. "
                "Merge them once it is over, or remove the entry."
            )
            % facts
        )


def merge(federation: Federation, kept: Club, other: Club, by: User) -> list[str]:
    """Gives what it did, in sentences. A drawn competition keeps its names, so no table changes."""
    with mergers.officiating(federation, by):
        _require_two(federation, kept, other)
        _refuse_what_is_not_ours(federation, kept, other)
        mergers.wait_for_competitions([kept, other])
        merger = federation.mergers.create(kind=Merger.Kind.CLUBS, into=kept)
        merger.clubs.add(other)
        done = [*_move_teams(merger, kept, other), *_move_members(merger, kept, other)]
        change(merger, other.past_titles.all(), club=kept.pk)
        change(merger, other.own_competitions.all(), club=kept.pk)
        change(merger, other.former_records.all(), merged_into=kept.pk)
        change(merger, Room.objects.filter(described_by=other), described_by=kept.pk)
        readers = LogLine.clubs.through.objects
        shared = readers.filter(club=kept).values("logline")
        change(merger, readers.filter(club=other).exclude(logline__in=shared), club=kept.pk)
        record = Club.objects.filter(pk=other.pk)
        change(merger, record, merged_into=kept.pk, archived_at=timezone.now())
        other.applications.all().delete()
        update_entries(kept)
        _conclude(merger, "clubs_merged", by, club=kept, other=other)
        return done


def _move_teams(merger: Merger, kept: Club, other: Club) -> list[str]:
    done = []
    for team in other.entries.select_related("competition").order_by("competition", "number"):
        competition = team.competition
        last = competition.entries.filter(club=kept).aggregate(last=Max("number", default=0))
        change(
            merger,
            Entry.objects.filter(pk=team.pk),
            "name",
            "aliases",
            "club_slug",
            club=kept.pk,
            number=max(team.number, last["last"] + 1),
            former_slug=team.crest_key if competition.is_drawn else "",
        )
        text = (
            _("%(competition)s still shows %(team)s, whose results go to %(club)s.")
            if competition.is_drawn
            else _("In %(competition)s, %(team)s becomes a team of %(club)s.")
        )
        done.append(text % {"competition": competition, "team": team, "club": kept})
    return done


def _move_members(merger: Merger, kept: Club, other: Club) -> list[str]:
    """A name that is on both lists is one person."""
    federation, done = merger.federation_id, []
    known = {name_key(each.name): each for each in kept.members.current() if each.name}
    for member in other.members.current().exclude(name=""):
        text = _("%(name)s moves to its list of members.")
        if twin := known.get(name_key(member.name)):
            ours, theirs = (register.enrol(each, federation).person for each in (twin, member))
            if ours == theirs or not mergers.why_two_people(ours, theirs):
                text = _("%(name)s is on both lists, and becomes one person.")
                if ours != theirs:
                    mergers.absorb(merger, ours, theirs)
                _take_off_the_list(merger, member)
        done.append(text % {"name": member})
    change(merger, other.members.all(), club=kept.pk)
    return done


def _take_off_the_list(merger: Merger, member: Member) -> None:
    """Unless a code or a season under way still needs that record."""
    playing = member.roster_places.exclude(competition__status=Competition.Status.FINISHED)
    if not (member.user_id or playing.exists()):
        change(merger, Member.objects.filter(pk=member.pk), left_at=timezone.now())


def merge_with_its_twin(federation: Federation, club: Club, by: User) -> bool:
    """For a club that came in with a competition. If that is refused, the two stay as they are."""
    if twin := federation.clubs.called(club.name, club.town).first():
        with suppress(ValidationError):
            merge(federation, twin.merged_into or twin, club, by)
            return True
    return False


def join(federation: Federation, both: tuple[Club, Club], by: User, name: str, town: str) -> Club:
    """The two keep their past, and finish any season under way."""
    with mergers.officiating(federation, by):
        _require_two(federation, *both)
        union = clubs.new_club(Owner(federation=federation), name, town)
        if union.namesakes().exists():
            raise ValidationError(_("Another club has this name in this town."))
        is_listed = (
            Club.objects.in_directory().filter(pk__in=[each.pk for each in both]).count() == 2
        )
        save_with_slug(union, unguessable=not is_listed)
        merger = federation.mergers.create(kind=Merger.Kind.UNION, into=union)
        merger.clubs.add(*both)
        _copy_players(federation, both, union)
        own = federation.clubs.filter(pk__in=[each.pk for each in both], archived_at=None)
        change(merger, own, archived_at=timezone.now())
        _conclude(merger, "clubs_joined", by, club=union, one=both[0], other=both[1])
        return union


def _copy_players(federation: Federation, both: tuple[Club, Club], union: Club) -> None:
    """As typed names, each shown where it was before."""
    there = federation.registrations.filter(member__club__in=both, member__left_at=None)
    staying = there.exclude(pk__in=register.at_other_clubs(federation.pk))
    theirs = staying.select_related("member")
    for registration in {each.person_id: each for each in theirs}.values():
        member = union.members.create(name=registration.member.name)
        federation.registrations.create(member=member, person_id=registration.person_id)
        member.typed_for.set(
            federation.competitions.filter(roster_places__member=registration.member)
        )


def _conclude(merger: Merger, code: str, by: User, **clubs_named: Club) -> None:
    merger.save()
    log.write(
        merger.federation, code, by, reason=log.NO_REASON, fixture=None, teams=(), **clubs_named
    )
    captains = Member.objects.filter(club__in=clubs_named.values(), is_captain=True).accounts()
    notify(
        captains - {by.pk},
        Kind.INVITATIONS,
        code,
        occasion=str(merger.pk),
        url=clubs_named["club"].get_absolute_url(),
        about=None,
        heading=merger.federation.name,
        expires_at=None,
        **clubs_named,
    )
