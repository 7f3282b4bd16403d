"""Real servers on loopback: PostgreSQL, Redis and the site itself.

`python -m tests.support.servers COMMAND...` runs a command against a new PostgreSQL and Redis.
"""

import fcntl
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psycopg
import pytest
import redis

ROOT = Path(__file__).resolve().parents[2]


# Below those that the system gives to outgoing connections.
PORTS = range(20_000, 30_000)
_reserved = ExitStack()
# A site's first command runs every migration, a restore runs them both ways, and the tests beside
# it share the cores. This only tells a hang from that.
SECONDS_TO_MIGRATE = 400


def free_port():
    """It is locked until this process ends, so no test beside us is given it too."""
    folder = Path(tempfile.gettempdir(), f"canonniers-test-ports-{os.getuid()}")
    folder.mkdir(exist_ok=True)
    for port in PORTS:
        with ExitStack() as attempt, suppress(OSError):
            lock = attempt.enter_context((folder / str(port)).open("a"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            socket.create_server(("127.0.0.1", port)).close()
            _reserved.push(attempt.pop_all())
            return port
    raise OSError("no port is free")


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError, psycopg.OperationalError, redis.RedisError):
            if outcome := condition():
                return outcome
        time.sleep(0.1)
    raise TimeoutError(f"still waiting for {condition} after {seconds} seconds")


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = debian[-1] if debian else shutil.which(name)
    return str(found or pytest.skip(f"{name} is not installed"))


@contextmanager
def running(command, stop=signal.SIGTERM, **options):
    process = subprocess.Popen(command, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Server(ExitStack):
    """One that can be killed, and started again at the same address."""

    stop = signal.SIGTERM

    def __enter__(self):
        self.start()
        return self

    def start(self):
        quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = self.enter_context(running(self.command, self.stop, **quietly, **self.as_))
        wait_for(self.answers)

    def kill(self):
        self.process.send_signal(self.crash)
        self.process.wait()


class Postgres(Server):
    # SIGQUIT takes its children too, and leaves the data to be recovered as after a crash.
    stop, crash = signal.SIGINT, signal.SIGQUIT

    def __init__(self, *, durable=False):
        super().__init__()
        initdb, server, port = program("initdb"), program("postgres"), free_port()
        self.url = f"postgresql://canonniers@127.0.0.1:{port}/postgres"
        folder = self.enter_context(tempfile.TemporaryDirectory())
        self.as_ = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            self.as_["user"] = "nobody"
        create = [initdb, "-D", folder, "-U", "canonniers", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run([*create, "--no-locale"], check=True, capture_output=True, **self.as_)
        self.command = [server, "-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", folder]
        self.command += [] if durable else ["-F"]

    def answers(self):
        psycopg.connect(self.url).close()
        return True


class Redis(Server):
    crash, as_ = signal.SIGKILL, {}

    def __init__(self):
        super().__init__()
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
        self.command += ["--save", ""]

    def answers(self):
        return redis.Redis.from_url(self.url).ping()


class Site(ExitStack):
    """The site as an operator runs it, in processes of its own."""

    def __init__(self, folder, command=(sys.executable, ROOT / "manage.py"), **variables):
        super().__init__()
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "site.log"
        ours = ("CANONNIERS_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PYTHON")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"CANONNIERS_DATA": str(folder / "data"), "CANONNIERS_BOT_PACE_MS": "0"}
        self.env |= variables

    def run(self, *arguments, **options):
        command = [*self.command, *map(str, arguments)]
        usual = {"capture_output": True, "text": True, "timeout": SECONDS_TO_MIGRATE}
        return subprocess.run(command, cwd=self.folder, **usual | {"env": self.env} | options)

    def python(self, code, **options):
        done = self.run("shell", "-v0", "-c", code, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def start(self, *arguments, **variables):
        log = self.enter_context(self.log.open("a"))
        options = {"env": self.env | variables, "cwd": self.folder, "stdout": log, "stderr": log}
        return self.enter_context(running([*self.command, *map(str, arguments)], **options))

    def serve(self, *arguments):
        return self.await_web(self.start("serve", "--port", self.port, *arguments))

    def await_web(self, process):
        def is_up_or_dead():
            return process.poll() is not None or self.get("/healthz").is_success

        wait_for(is_up_or_dead, SECONDS_TO_MIGRATE)
        assert process.poll() is None, self.log.read_text()
        return process

    def get(self, path, **options):
        return httpx.get(self.url + path, trust_env=False, **options)

    def events(self, path):
        with httpx.stream("GET", self.url + path, timeout=30, trust_env=False) as response:
            yield from (line for line in response.iter_lines() if line.startswith("event:"))

    def assert_no_errors_logged(self):
        assert "Traceback" not in self.log.read_text(), self.log.read_text()


if __name__ == "__main__":
    with Postgres() as database, Redis() as broker:
        variables = {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
        status = subprocess.run(sys.argv[1:], env=os.environ | variables).returncode
    sys.exit(status)
