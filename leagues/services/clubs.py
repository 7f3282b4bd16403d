"""Registering and changing clubs."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from leagues.models import Club, Competition, Member
from leagues.models.clubs import new_token
from leagues.rules.names import name_key
from leagues.services.guards import changed, require_captain
from leagues.services.slugs import save_with_slug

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
def _refusing_namesakes(club: Club) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        namesakes = Club.objects.filter(kind=club.kind, keeper=club.keeper)
        raise ValidationError(
            _("There is already a club called “%(name)s” in this town. Ask its captain to join.")
            % {"name": namesakes.called(club.name, club.town).get()}
        ) from None


def register(club: Club, by: User) -> Club:
    with _refusing_namesakes(club):
        save_with_slug(club)
        Member.objects.create(club=club, user=by, name=by.username, is_captain=True)
    return club


def update(club: Club, by: User) -> Club:
    require_captain(club, by)
    with _refusing_namesakes(club):
        club.save()
        show_anew(club)
    return club


def show_anew(club: Club) -> None:
    """Its name and colours are part of every table that it stands in."""
    for competition in Competition.objects.filter(entries__club=club).distinct().order_by("pk"):
        changed(competition)


def renew_invitation(club: Club, by: User) -> None:
    require_captain(club, by)
    club.invitation = new_token()
    club.save(update_fields=["invitation"])


def kept_club(keeper: User | None, name: str, town: str = "", kind: str = Club.Kind.TYPED) -> Club:
    """The keeper's own club of this name, which is made if they have none. Never a stranger's."""
    if club := Club.objects.filter(keeper=keeper, kind=kind).called(name, town).first():
        return club
    main, second = STRIPS[zlib.crc32(name_key(name).encode()) % len(STRIPS)]
    return save_with_slug(
        Club(name=name, town=town, kind=kind, keeper=keeper, main_colour=main, second_colour=second)
    )
