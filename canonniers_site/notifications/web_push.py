"""Speaking to the browsers' push services (RFC 8030, 8291 and 8292)."""

import json
import logging
import re
from collections.abc import Mapping
from datetime import timedelta
from functools import cache
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from canonniers_site.notifications.models import PushSubscription

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 5
# The address comes from the user, and must not make us call anything else.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/"
)
# The first two: it was made for another key of ours.
DEAD = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE}


class DeadSubscriptionError(Exception):
    pass


def is_a_push_service(endpoint: str) -> bool:
    others = tuple(f"{origin.rstrip('/')}/" for origin in settings.PUSH_SERVICES)
    is_known = SERVICES.match(endpoint) or endpoint.startswith(others)
    return bool(is_known and re.fullmatch(r"[!-~]+", endpoint))


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Made from the secret key, so it is the same on every machine, and is in the backups."""
    seed = salted_hmac("web push", "", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(seed[:31]) + 1, ec.SECP256R1())


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def send(to: PushSubscription, message: Mapping[str, str], *, topic: str, lasts: timedelta) -> bool:
    """Says whether the service took it. OSError means "try again later"."""
    # Here, since only a worker that pushes need spend the time and the memory.
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    if not is_a_push_service(to.endpoint):
        raise DeadSubscriptionError
    host, ours = urlsplit(to.endpoint).hostname, urlsplit(settings.SITE_URL).hostname
    try:
        webpush(
            {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
            json.dumps(message, ensure_ascii=False),
            Vapid(_private_key()),
            {"sub": f"mailto:push@{ours if settings.IS_PUBLIC else 'localhost'}"},
            timeout=PATIENCE_SECONDS,
            ttl=max(int(lasts.total_seconds()), 1),
            headers={"Topic": topic, "Urgency": "high"},
            requests_session=_session(),
        )
    except OSError as error:  # its own message has the subscription's address
        raise OSError(f"{host}: {type(error).__name__}") from None
    except WebPushException as error:
        status = error.response.status_code
        if status in DEAD:
            raise DeadSubscriptionError from None
        if status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
            raise OSError(f"{host} answered {status}") from None
        logger.warning("A push was refused for good: %s answered %s", host, status)
        return False
    return True


@cache
def _session() -> Any:
    import requests

    session = requests.Session()
    session.max_redirects = 0
    return session
