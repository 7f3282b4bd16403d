"""Stopping mail from the link in one, without signing in (RFC 8058)."""

from collections.abc import Collection

from django.core.signing import BadSignature, Signer
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from canonniers_site.accounts.models import User
from canonniers_site.notifications.models import Delivery, Kind, Reach


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")


def url_for(user: User, kind: str) -> str:
    return reverse("notifications:unsubscribe", args=[_signer().sign(f"{user.pk}.{kind}")])


def read(token: str) -> tuple[User, Kind]:
    try:
        user, kind = _signer().unsign(token).split(".")
    except BadSignature:
        raise Http404 from None
    return get_object_or_404(User, pk=user), Kind(kind)


def stop_mail(user: User, kinds: Collection[str]) -> None:
    for kind in kinds:
        user.preferences.get_or_create(kind=kind, defaults={"reach": Reach.PUSH})
    user.preferences.filter(kind__in=kinds, reach=Reach.MAIL).update(reach=Reach.PUSH)
    Delivery.objects.filter(channel="mail", notice__user=user, notice__kind__in=kinds).delete()
