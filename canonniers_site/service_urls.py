"""Reading the addresses of other servers. No message repeats one, since it holds a password."""

from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

IMPLICIT_TLS_PORT = 465


def checked(name: str, url: str, *schemes: str) -> str:
    if not url:
        return url
    try:
        parts = urlsplit(url)
        is_cut_short = "@" in parts.path + parts.fragment and "@" not in parts.netloc
        if "," not in parts.netloc:  # PostgreSQL takes a list of hosts
            _port = parts.port
    except ValueError:
        is_cut_short = True
    if is_cut_short:
        raise ImproperlyConfigured(
            f"{name} cannot be read. Check its port and, in its password, "
            "write / as %2F, # as %23, ? as %3F, and [ and ] as %5B and %5D."
        )
    if parts.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {':// or '.join(schemes)}://.")
    return url


def mail_settings(url: str) -> dict[str, Any]:
    url = checked("EMAIL_URL", url, *environ.Env.EMAIL_SCHEMES)
    config: dict[str, Any] = environ.Env.email_url_config(url)
    if url.startswith("smtp"):
        config["EMAIL_BACKEND"] = "canonniers_site.core.mail.Backend"
    is_smtps = url.startswith("smtps:")
    port = config["EMAIL_PORT"] = config["EMAIL_PORT"] or (IMPLICIT_TLS_PORT if is_smtps else None)
    if port == IMPLICIT_TLS_PORT:
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config


def broker_url(redis_url: str) -> str:
    """kombu has words of its own for a socket's address."""
    if redis_url.startswith("unix:"):
        address, _mark, query = redis_url.removeprefix("unix:").partition("?")
        return f"redis+socket:{address}?{query.replace('db=', 'virtual_host=')}".rstrip("?")
    return redis_url or "memory://localhost/"
