"""Finding what someone wants to report, and telling the staff."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from games.models import Game
from leagues.common.permissions import may_read_message, role_in
from leagues.models import Club, Competition, Federation, Message
from leagues.moderation.models import Report

KEPT_FOR = timedelta(days=180)


class Found(NamedTuple):
    pk: int
    text: str
    url: str
    author: User | None = None

    def __str__(self) -> str:
        return Truncator(self.text).chars(40)

    def get_absolute_url(self) -> str:
        return self.url


def find(subject: str, key: str, by: User | None) -> Found:
    """By the key in its own address, so that nothing unlisted is found by counting."""
    match subject:
        case Report.Subject.PLAYER:
            user = get_object_or_404(User, username=key, is_active=True)
            return Found(user.pk, key, reverse("leagues:player", args=[key]), user)
        case Report.Subject.CLUB:
            club = get_object_or_404(Club, slug=key)
            return Found(club.pk, club.name, club.get_absolute_url())
        case Report.Subject.COMPETITION:
            competition = get_object_or_404(Competition, slug=key)
            return Found(competition.pk, competition.name, competition.get_absolute_url())
        case Report.Subject.FEDERATION:
            federation = get_object_or_404(Federation, slug=key)
            return Found(federation.pk, federation.name, federation.get_absolute_url())
        case Report.Subject.MATCH:
            game = get_object_or_404(Game, key=key)
            return Found(game.pk, ", ".join(map(str, game.seats.all())), game.get_absolute_url())
        case Report.Subject.MESSAGE if key.isdecimal() and len(key) < 19:
            message = get_object_or_404(Message, pk=int(key))
            require(by and not by.code)
            require(may_read_message(role_in(message.fixture, by), message))
            return Found(
                message.pk, message.text, message.fixture.get_absolute_url(), message.author
            )
    raise Http404


@transaction.atomic
def file(subject: str, found: Found, reason: str, by: User | None) -> None:
    Report.objects.create(
        subject=subject,
        subject_id=found.pk,
        quoted=found.text,
        author=found.author,
        reason=reason,
        reporter=by,
    )
    notify(
        User.objects.filter(is_staff=True).values_list("pk", flat=True),
        Kind.REPORTS,
        "reported",
        # At most one notice an hour, however many reports come.
        occasion=f"{timezone.now():%Y-%m-%d %H}",
        url=reverse("admin:moderation_report_changelist"),
    )


def forget_old_reports() -> None:
    Report.objects.filter(is_settled=True, created_at__lt=timezone.now() - KEPT_FOR).delete()
