"""Turning push on and off in one browser. Its session remembers which subscription is its own."""

from django.db import transaction
from django.http import HttpRequest

from canonniers_site.accounts.http import UserRequest
from canonniers_site.notifications import services
from canonniers_site.notifications.models import PushSubscription

IN_THE_SESSION = "push_subscription"
MOST_BROWSERS = 10


@transaction.atomic
def subscribe(request: UserRequest, endpoint: str, p256dh: str, auth: str) -> None:
    """It is made anew, so that what was owed to the browser's last user goes nowhere."""
    unsubscribe(request)
    services.remove(PushSubscription.objects.filter(endpoint=endpoint))
    theirs = request.user.push_subscriptions
    subscription, _is_new = theirs.get_or_create(
        endpoint=endpoint, defaults={"p256dh": p256dh, "auth": auth}
    )
    request.session[IN_THE_SESSION] = subscription.pk
    oldest = theirs.order_by("-pk").values_list("pk", flat=True)[MOST_BROWSERS:]
    services.remove(theirs.filter(pk__in=list(oldest)))


def unsubscribe(request: HttpRequest, **kwargs: object) -> None:
    """Also on signing out, since the device may be shared."""
    if own := request.session.pop(IN_THE_SESSION, None):
        services.remove(PushSubscription.objects.filter(pk=own, user=request.user.pk))


def is_on_here(request: UserRequest) -> bool:
    own = request.session.get(IN_THE_SESSION, 0)
    return bool(own) and request.user.push_subscriptions.filter(pk=own).exists()
