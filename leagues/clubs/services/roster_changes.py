"""Changes to a roster after the draw: each is logged, and a newcomer may need approval."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.urls import reverse
from django.utils import timezone

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from leagues.common import log, notices
from leagues.common.permissions import may_organise
from leagues.models import Entry, Member


@contextmanager
def watched(entry: Entry, by: User | None) -> Iterator[None]:
    """The caller holds the competition's lock."""
    competition, on_it = entry.competition, Member.objects.filter(roster_places__entry=entry)
    before = list(on_it.all()) if competition.is_drawn else []
    yield
    if not competition.is_drawn:
        return
    after = list(on_it.all())
    for member in (each for each in before if each not in after):
        log.write_about(member, entry, "roster_left", by)
    newcomers = [each for each in after if each not in before]
    if newcomers and competition.roster_approval and not may_organise(by, competition):
        _ask(entry, newcomers)
        return
    entry.roster_requests.filter(member__in=newcomers).delete()
    for member in newcomers:
        log.write_about(member, entry, "roster_joined", by)


def _ask(entry: Entry, newcomers: list[Member]) -> None:
    competition = entry.competition
    entry.roster.filter(member__in=newcomers).delete()
    for member in newcomers:
        entry.roster_requests.get_or_create(member=member)
    notify(
        notices.organisers(competition),
        Kind.INVITATIONS,
        "roster_asked",
        occasion=f"{entry.pk}:{timezone.now():%F %H}",
        url=reverse("leagues:desk", args=[competition.slug]),
        heading=competition.name,
        club=entry,
    )


def tell_answer(entry: Entry, code: str, by: User, occasion: int) -> None:
    notify(
        entry.managers() - {by.pk},
        Kind.INVITATIONS,
        code,
        occasion=str(occasion),
        url=reverse("leagues:teams", args=[entry.competition.slug]),
        heading=entry.competition.name,
        club=entry,
    )
