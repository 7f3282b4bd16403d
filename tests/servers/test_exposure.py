"""The site as strangers reach it: through the proxy that we ship, or on a club's network."""

import re
import socket
import ssl
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from canonniers_site.asgi import THREADS
from tests.support.servers import ROOT, Redis, Site, free_port, program, running, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("proxy")]

ON_LOOPBACK_ALONE = """
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
"""
SEND_A_TASK = """
from canonniers_site.celery import app
with app.connection_for_write() as connection:
    connection.channel().client.ping()
"""


def behind_our_proxy(site, address):
    """Gives a function that opens a client which comes from a given address."""
    folder = site.folder
    ours = (ROOT / "deploy/Caddyfile").read_text().replace("canonniers.example", address)
    ours = ours.replace("{\n", "{" + ON_LOOPBACK_ALONE, 1).replace("8000", str(site.port))
    (folder / "Caddyfile").write_text(ours)
    home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    log = site.enter_context((folder / "caddy.log").open("w"))
    site.enter_context(running([program("caddy"), "run"], cwd=folder, env=home, stderr=log))
    authority = folder / "caddy/pki/authorities/local/root.crt"
    wait_for(authority.exists)

    def client(source="127.0.0.1"):
        trust = ssl.create_default_context(cafile=authority)
        transport = httpx.HTTPTransport(verify=trust, local_address=source)
        url = f"https://{address}"
        options = {"base_url": url, "headers": {"Origin": url}, "trust_env": False}
        return site.enter_context(httpx.Client(transport=transport, timeout=30, **options))

    return client


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("proxy"), f"localhost:{free_port()}"
    with Site(folder, CANONNIERS_URL=f"https://{address}") as site:
        site.serve()
        client = behind_our_proxy(site, address)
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
        for _ in range(2 * sum(THREADS.values())):
            sender = senders.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            sender.sendall(head.encode())
        assert [site.get("/").status_code for _ in range(3)] == [200] * 3


@pytest.mark.thorough
def test_while_the_site_is_down_the_proxy_logs_no_key(tmp_path):
    with Site(tmp_path) as site:
        client, link = behind_our_proxy(site, f"localhost:{free_port()}")(), "/calendars/SECRET.ics"
        wait_for(lambda: client.get(link, headers={"Referer": link}).status_code >= 502)
        wait_for(lambda: "http.log.error" in (tmp_path / "caddy.log").read_text())
    assert "SECRET" not in (tmp_path / "caddy.log").read_text()


@pytest.mark.thorough
def test_the_broker_is_refused_unless_its_certificate_is_trusted_and_in_its_name(tmp_path):
    certificate, key, port = tmp_path / "redis.crt", tmp_path / "redis.key", free_port()
    request = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    files = ["-subj", "/CN=localhost", "-keyout", key, "-out", certificate]
    subprocess.run([*request, *files], check=True, capture_output=True)
    server = Redis()
    server.command += ["--tls-port", str(port), "--tls-auth-clients", "no"]
    server.command += ["--tls-cert-file", certificate, "--tls-key-file", key]

    def refusal(host, query="", **variables):
        site = Site(tmp_path, REDIS_URL=f"rediss://{host}:{port}/0{query}", **variables)
        return "certificate verify failed" in site.run("shell", "-c", SEND_A_TASK).stderr

    with server:
        assert refusal("localhost")
        assert refusal("127.0.0.1", SSL_CERT_FILE=str(certificate))
        assert refusal("127.0.0.1", f"?ssl_ca_certs={certificate}")
        trusting = Site(
            tmp_path, REDIS_URL=f"rediss://localhost:{port}/0", SSL_CERT_FILE=str(certificate)
        )
        assert trusting.run("shell", "-c", SEND_A_TASK).returncode == 0
