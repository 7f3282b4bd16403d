"""News and closed periods. Their owner is a federation, or a competition."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.accounts.permissions import require
from canonniers_site.notifications.models import Kind, Notice
from canonniers_site.notifications.services import notify, remove
from leagues.common.locks import changed
from leagues.common.permissions import may_organise, may_run_federation
from leagues.models import Announcement, ClosedPeriod, Competition, Entry, Federation

Owner = Federation | Competition
MOST_PERIODS = 100


def may_run(user: User | None, owner: Owner) -> bool:
    if isinstance(owner, Federation):
        return may_run_federation(user, owner)
    return may_organise(user, owner)


def url_of(owner: Owner, page: str, *more: object) -> str:
    prefix = "federation_" if isinstance(owner, Federation) else ""
    return reverse(f"leagues:{prefix}{page}", args=[owner.slug, *more])


def _competitions(owner: Owner) -> QuerySet[Competition]:
    if isinstance(owner, Competition):
        return Competition.objects.filter(pk=owner.pk)
    return owner.competitions.filter(next_season=None)


def _outdate(owner: Owner) -> None:
    for competition in _competitions(owner).order_by("pk"):
        changed(competition)


@transaction.atomic
def post(owner: Owner, by: User, news: Announcement, *, tells_captains: bool) -> None:
    require(may_run(by, owner))
    news.author = by
    owner.news.add(news, bulk=False)
    _outdate(owner)
    if tells_captains:
        teams = Entry.objects.filter(competition__in=_competitions(owner))
        teams = teams.exclude(status=Entry.Status.WITHDRAWN)
        notify(
            teams.captains() - {by.pk},
            Kind.NEWS,
            "announcement",
            occasion=str(news.pk),
            url=f"{url_of(owner, 'news')}#news-{news.pk}",
            sender=owner,
            title=news.title,
            text=news.text,
        )


@transaction.atomic
def take_down(news: Announcement) -> None:
    """The caller checks the right."""
    owner = news.federation or news.competition
    assert owner
    remove(Notice.objects.filter(occasion=f"announcement:{news.pk}"))
    news.delete()
    _outdate(owner)


@transaction.atomic
def close(owner: Owner, by: User, period: ClosedPeriod) -> None:
    require(may_run(by, owner))
    if owner.closed_periods.count() >= MOST_PERIODS:
        raise ValidationError(
            _("There can be %(limit)s closed periods at most.") % {"limit": MOST_PERIODS}
        )
    owner.closed_periods.add(period, bulk=False)
    _outdate(owner)


@transaction.atomic
def reopen(owner: Owner, by: User, period: int) -> None:
    require(may_run(by, owner))
    owner.closed_periods.filter(pk=period).delete()
    _outdate(owner)
