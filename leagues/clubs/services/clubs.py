"""Registering and changing clubs."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.clubs.services import friendlies
from leagues.clubs.services.owners import Owner
from leagues.clubs.services.teams import discard_unused_crests, update_entries
from leagues.common import log, notices
from leagues.common.barred_names import refuse_barred_name
from leagues.common.permissions import may_organise, may_run_club
from leagues.common.slugs import save_with_slug
from leagues.models import Club, Competition, Entry, Member
from leagues.models.clubs import new_token
from leagues.models.competitions import FRIENDLY
from leagues.rules.names import name_key

MOST_KEPT = 5000

STRIPS = (
    ("#c62828", "#ffffff"),
    ("#1a4f9c", "#ffffff"),
    ("#f2b705", "#1d1b16"),
    ("#1b7a3d", "#ffffff"),
    ("#6a1b4d", "#8fd0f0"),
    ("#1d1b16", "#ffffff"),
    ("#e8690b", "#1d1b16"),
    ("#1a4f9c", "#f2b705"),
    ("#c62828", "#1d1b16"),
    ("#0f8b8d", "#fbf4e2"),
    ("#5b3a9e", "#ffffff"),
    ("#1b7a3d", "#f2b705"),
)


@contextmanager
def refusing_namesakes(club: Club) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise ValidationError(
            _("There is already a club called “%(name)s” in this town. Its captain can invite you.")
            % {"name": club.namesakes().get()}
        ) from None


def register(club: Club, by: User) -> Club:
    with refusing_namesakes(club):
        save_with_slug(club)
        Member.objects.create(club=club, user=by, name=by.username, is_captain=True)
    return club


def update(
    club: Club,
    by: User,
    fields: Iterable[str] = ("name", "town", "main_colour", "second_colour"),
    *,
    is_a_correction: bool = False,
) -> Club:
    """Save these fields of `club`, leaving the others as they are in the database.

    A correction reaches its past too, in the competitions that `by` organises.
    """
    may_run_club.require(by, club)
    edited = {field: getattr(club, field) for field in fields}
    club.refresh_from_db()
    for field, value in edited.items():
        if field in {"name", "short_name", "town"} and value != getattr(club, field):
            refuse_barred_name(club, value)
        setattr(club, field, value)
    with refusing_namesakes(club):
        club.save(update_fields=[*edited, "name_key", "town_key"])
        update_entries(club, rewriting=may_organise.all(by) if is_a_correction else None)
    return club


@transaction.atomic
def retire(club: Club, by: User) -> bool:
    """Delete a club that was never in a draw; archive any other. Says whether it was deleted."""
    may_run_club.require(by, club)
    for challenge in Competition.objects.filter(format=FRIENDLY, listed=False, entries__club=club):
        friendlies.forget(challenge)
    drawn = club.entries.admitted().exclude(competition__status=Competition.Status.ENTRIES)
    if drawn.exists() or has_entered_players(club):
        archive(club)
        return False
    update_entries(club)
    club.entries.all().delete()
    delete(club)
    return True


def has_entered_players(club: Club) -> bool:
    """Under their own names. Those entries would go with its members."""
    return Entry.objects.filter(club=None, roster__member__club=club).exists()


def delete(club: Club) -> None:
    Club.objects.filter(pk=club.pk).delete()
    discard_unused_crests([club.crest.name or ""])


def archive(club: Club) -> None:
    club.archived_at = timezone.now()
    club.save(update_fields=["archived_at"])
    update_entries(club)
    for entry in club.entries.active().filter(competition__status=Competition.Status.RUNNING):
        log.write(entry.competition, "club_archived", None, club=entry)
        notices.tell_everyone(entry.competition, "club_archived", None, club=entry)
    club.applications.all().delete()
    club.entries.filter(
        Q(competition__status=Competition.Status.ENTRIES) | Q(status__in=Entry.UNCONFIRMED)
    ).delete()


def restore(club: Club, by: User) -> None:
    may_run_club.require(by, club)
    if club.mergers.exists():
        raise ValidationError(_("This club was merged. The federation's officers can undo that."))
    club.archived_at = None
    club.save(update_fields=["archived_at"])


def renew_invitation(club: Club, by: User) -> None:
    may_run_club.require(by, club)
    club.invitation = new_token()
    club.save(update_fields=["invitation"])


def with_a_captain(owner: Owner, names: Iterable[tuple[str, str]]) -> list[str]:
    """Of these names and towns, the names that stand for a registered club."""
    registered = Club.objects.filter(kind=Club.Kind.REGISTERED)
    known = set(registered.exclude(town_key="").values_list("name_key", "town_key"))
    # With no town, only a club that has entered with this organiser can be the one meant.
    entered = Entry.objects.filter(competition__in=owner.competitions(), club__in=registered)
    known |= {(key, "") for key in entered.values_list("club__name_key", flat=True)}
    return [name for name, town in names if (name_key(name), name_key(town)) in known]


def require_room(owner: Owner, more_clubs: int) -> None:
    if any(owner) and more_clubs and owner.own_clubs().count() + more_clubs > MOST_KEPT:
        raise ValidationError(
            _("An organiser can have at most %(limit)s clubs of their own.") % {"limit": MOST_KEPT}
        )


def kept_club(
    owner: Owner, name: str, town: str = "", kind: str = Club.Kind.TYPED, *, listed: bool = True
) -> Club:
    """The owner's club of this name, which is made if they have none. Never a stranger's."""
    kept = owner.typed_clubs() if kind == Club.Kind.TYPED else owner.own_clubs().filter(kind=kind)
    alike = kept.filter(name_key=name_key(name)).select_related("merged_into")
    own_last = sorted(alike, key=lambda club: Owner(club.keeper, club.federation) == owner)
    by_town = {club.town_key: club.merged_into or club for club in own_last}
    if name_key(town) in by_town:
        return by_town[name_key(town)]
    if not town and len(set(by_town.values())) == 1:
        return by_town.popitem()[1]
    return save_with_slug(new_club(owner, name, town, kind), unguessable=not listed)


def new_club(owner: Owner, name: str, town: str, kind: str = Club.Kind.TYPED) -> Club:
    """Unsaved."""
    require_room(owner, 1)
    main, second = STRIPS[zlib.crc32(name_key(name).encode()) % len(STRIPS)]
    return Club(
        name=name, town=town, kind=kind, main_colour=main, second_colour=second, **owner._asdict()
    )


def known_only_through(competition: Competition) -> QuerySet[Club]:
    """Its organisers' own clubs that the directory does not list."""
    own = Club.objects.filter(kind=Club.Kind.TYPED, entries__competition=competition)
    return own.exclude(pk__in=Club.objects.in_directory()).distinct()
