"""Starting uvicorn."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import Any

import ifaddr
import uvicorn
from django.conf import settings
from django.core.management import CommandError

from canonniers_site import data_folder

EVERY_INTERFACE = {"0.0.0.0", "::"}
MOST_FILES = 10_240


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Without Redis, two servers would not hear of each other's moves."""
    with data_folder.lock("serving", wait=False, shared=bool(settings.REDIS_URL)) as is_ours:
        if not is_ours:
            raise CommandError(
                f"Canonniers is already running on {settings.DATA_DIR}. "
                "Stop it first, or set CANONNIERS_DATA to another folder."
            )
        yield


def check_address(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise CommandError(f"The port must be between 1 and 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CommandError(
            f"Cannot listen on {host}:{port} ({reason}). Choose another host or port."
        ) from None


def public_url(host: str, port: int) -> str:
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    name = _address_on_the_network() if host in EVERY_INTERFACE else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def run(host: str, port: int, workers: int = 1) -> None:
    uvicorn.run(**prepare(host, port), workers=workers)


def prepare(host: str, port: int) -> dict[str, Any]:
    """Make this process ready to serve, and return uvicorn's options."""
    if not settings.SITE_URL:
        # On a club's Wi-Fi, phones use whichever name or address the machine happens to have.
        _configure(host="*" if host in EVERY_INTERFACE else host, url=public_url(host, port))
    _allow_many_connections()
    return {
        "app": "canonniers_site.asgi:application",
        "host": host,
        "port": port,
        "ws": "none",
        "log_config": None,
        "access_log": False,
        "server_header": False,
        "timeout_keep_alive": 130,  # Caddy reuses an idle connection for two minutes
        "timeout_graceful_shutdown": 5,
    }


def _allow_many_connections() -> None:
    """Each open page is an open file, and a process often starts with a limit of 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            wanted = MOST_FILES if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _configure(host: str, url: str) -> None:
    """Tell this process its address, and the web processes that it may start."""
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]
    settings.SITE_URL = url
    os.environ.update(CANONNIERS_HOSTS=",".join(settings.ALLOWED_HOSTS), CANONNIERS_URL=url)


def _address_on_the_network() -> str:
    """For QR codes. A home network's comes before a VPN's or a container's."""
    own = [
        ip_address(str(ip.ip)) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4
    ]
    usable = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
    return usable[0] if usable else f"{socket.gethostname().removesuffix('.local')}.local"
