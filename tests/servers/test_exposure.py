"""The site as strangers reach it: through the proxy that we ship, or on a club's network."""

import re
import socket
import ssl
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from canonniers_site.asgi import REQUEST_THREADS
from tests.support.servers import ROOT, Site, free_port, program, running, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("proxy")]

ON_LOOPBACK_ALONE = """{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
}
"""


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """Opens a client that comes from a given address, to the site behind our Caddyfile."""
    folder, address = tmp_path_factory.mktemp("proxy"), f"localhost:{free_port()}"
    with Site(folder, CANONNIERS_URL=f"https://{address}") as site:
        ours = (ROOT / "deploy/Caddyfile").read_text().replace("canonniers.example", address)
        (folder / "Caddyfile").write_text(ON_LOOPBACK_ALONE + ours.replace("8000", str(site.port)))
        home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
        proxy = running([program("caddy"), "run"], cwd=folder, env=home, stderr=subprocess.DEVNULL)
        site.enter_context(proxy)
        site.serve()
        authority = folder / "caddy/pki/authorities/local/root.crt"
        wait_for(authority.exists)
        trust = ssl.create_default_context(cafile=authority)

        def client(source="127.0.0.1"):
            transport = httpx.HTTPTransport(verify=trust, local_address=source)
            url = f"https://{address}"
            options = {"base_url": url, "headers": {"Origin": url}, "trust_env": False}
            return site.enter_context(httpx.Client(transport=transport, **options))

        wait_for(lambda: client().get("/healthz").is_success)
        yield client
        site.assert_no_errors_logged()


def submit(client, path, page="/play/", headers=None, **data):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)[1]
    return client.post(path, data=data | {"csrfmiddlewaretoken": token}, headers=headers)


def test_over_https_pages_are_compressed_cookies_are_secure_and_streams_flow(visit):
    client = visit()
    table = submit(client, "/play/guided/").headers["Location"]
    page = client.get(table)
    assert page.headers["Content-Encoding"] == "gzip"
    assert "Strict-Transport-Security" in page.headers
    assert {cookie.secure for cookie in client.cookies.jar} == {True}
    with client.stream("GET", f"{table}stream/") as stream:
        assert next(stream.iter_lines()) == "event: fragment"


def test_a_limit_counts_the_real_address_whatever_is_claimed(visit):
    def sign_in(client, number):
        claim, page = {"X-Forwarded-For": f"192.0.2.{number}"}, "/accounts/login/"
        return submit(client, page, page, claim, login=f"nobody{number}", password="guess").text

    guesser = visit("127.0.0.2")
    stopped = ["Too many failed" in sign_in(guesser, number) for number in range(11)]
    assert stopped == [False] * 10 + [True]
    assert "No account has" in sign_in(visit("127.0.0.3"), 0)


def test_slow_senders_hold_up_nobody(tmp_path):
    with Site(tmp_path) as site, ExitStack() as senders:
        site.serve()
        head = "POST /i18n/setlang/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
        head += "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
        for _ in range(2 * REQUEST_THREADS):
            sender = senders.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            sender.sendall(head.encode())
        assert [site.get("/").status_code for _ in range(3)] == [200] * 3
