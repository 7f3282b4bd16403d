"""Tables that wait for a stranger, or for the one player who was challenged."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from canonniers_site.accounts.models import User
from canonniers_site.live.channels import announce
from canonniers_site.notifications.models import Kind
from canonniers_site.notifications.services import notify
from games.models import Game, Seat
from games.models.block import kept_from
from games.services import friendlies, rated, tables
from games.services.visitors import Visitor

TURN_SECONDS = 60
LENGTH = timedelta(days=7)
MOST_TRIED = 20
NOTED_EVERY = timedelta(seconds=20)


def _waiting() -> QuerySet[Game]:
    return Game.objects.filter(status=Game.Status.WAITING).order_by("pk")


def listed_for(visitor: Visitor) -> QuerySet[Game]:
    """The longest-waiting first. A live one is listed only while its host is on the site."""
    has_its_host = Q(host_seen_at__gte=timezone.now() - friendlies.HOST_IS_GONE)
    listed = _waiting().filter(has_its_host | Q(length__isnull=False), is_public=True)
    unwanted = Q(user__in=kept_from(visitor.user)) | Q(user__is_active=False)
    return listed.exclude(pk__in=Seat.objects.filter(unwanted).values("game"))


def _own(visitor: Visitor) -> Q:
    return Q(pk__in=visitor.seats().values("game"))


def challenges_to(user: User | None) -> QuerySet[Game]:
    return _waiting().filter(invited=user) if user else Game.objects.none()


def _of_one_kind(*, is_rated: bool, over_days: bool) -> Q:
    return Q(size=2, options={}, is_rated=is_rated, length__isnull=not over_days)


@transaction.atomic
def play_someone(visitor: Visitor, me: Seat, *, is_rated: bool, over_days: bool) -> Game:
    """A seat at the longest-waiting table of this kind, or else at a new one."""
    if over_days and visitor.user is None:
        raise ValidationError(_("Sign in first, so that you can be told when it is your turn."))
    kind = _of_one_kind(is_rated=is_rated, over_days=over_days)
    if own := _waiting().filter(kind, _own(visitor), is_public=True).first():
        return own
    if game := _sit_at_any(listed_for(visitor).filter(kind), visitor, me):
        return game
    pace = {"turn_seconds": 0, "length": LENGTH} if over_days else {"turn_seconds": TURN_SECONDS}
    return friendlies.invite(me, 2, is_public=True, is_rated=is_rated, **pace)


def _sit_at_any(games: QuerySet[Game], visitor: Visitor, me: Seat) -> Game | None:
    for game in games.exclude(_own(visitor))[:MOST_TRIED]:
        try:
            friendlies.sit(game, visitor, me)
        except ValidationError:  # it has just been taken, or the two cannot play it
            continue
        return game
    return None


@transaction.atomic
def keep_waiting(game: Game, visitor: Visitor) -> Game:
    """The host is still there. Gives the table that is now theirs.

    Two who asked at the same instant, or of whom one was away, each have a table: the later
    one moves to the earlier.
    """
    now, seen_at = timezone.now(), game.host_seen_at
    if not (seen_at and (host := visitor.seats().filter(game=game, is_host=True).first())):
        return game
    me = visitor.new_seat(host.name, auto_discard=host.auto_discard)
    if seen_at < now - NOTED_EVERY:
        Game.objects.filter(pk=game.pk).update(host_seen_at=now)
    if game.is_over_days or not game.is_public:
        return game
    if seen_at < now - friendlies.HOST_IS_GONE:
        announce(tables.OPEN_TABLES)
    same = {name: getattr(game, name) for name in ("is_rated", "turn_seconds", "options", "length")}
    earlier = listed_for(visitor).filter(pk__lt=game.pk, size=2, **same)
    may_move = game.size == 2 and earlier and tables.locked(game).status == Game.Status.WAITING
    return (may_move and _sit_at_any(earlier, visitor, me)) or game


@transaction.atomic
def challenge(me: Seat, rival: User, **settings: Any) -> Game:
    host = me.user
    if host is None or host == rival or rival.code:
        raise PermissionDenied
    if kept_from(host).contains(rival):
        raise ValidationError(_("%(name)s cannot be challenged.") % {"name": rival})
    if settings["is_rated"] and (refusal := rated.why_not_rated(host, rival)):
        raise ValidationError(refusal)
    if challenges_to(rival).filter(seats__user=host).exists():
        raise ValidationError(_("Your last challenge to %(name)s is still open.") % {"name": rival})
    game = friendlies.invite(me, 2, invited=rival, **settings)
    notify(
        [rival.pk],
        Kind.INVITATIONS,
        "challenged_to_a_match",
        occasion=game.key,
        url=game.get_absolute_url(),
        about=host,
        person=host,
    )
    return game


@transaction.atomic
def decline(game: Game, by: User | None) -> None:
    game = tables.locked(game)
    if by is None or game.invited != by:
        raise PermissionDenied
    if game.status == Game.Status.WAITING:
        tables.close(game)
        notify(
            game.seats.exclude(user=None).values_list("user", flat=True),
            Kind.INVITATIONS,
            "match_declined",
            occasion=game.key,
            url=game.get_absolute_url(),
            about=by,
            person=by,
        )
