"""The site in production's shape or as plain `./run`, in processes that can be killed."""

import asyncio
import json
import os
import resource
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import httpx

from tests.support.servers import ROOT, Postgres, Redis, Site, free_port, program, running, wait_for

WEB_PROCESSES = 2
CADDYFILE = """{
    admin off
}
http://:%s {
    bind 127.0.0.1
    reverse_proxy %s {
        lb_policy round_robin
        lb_try_duration 8s
    }
}
"""
ROLES = {
    "beat": ["beat"],
    "clocks": ["worker", "--only=clocks", "--concurrency=2"],
    "more clocks": ["worker", "--only=clocks", "--concurrency=1"],
    "thinking": ["worker", "--only=thinking", "--concurrency=1"],
}


class Deployment(Site):
    def __init__(self, folder, *, plain, apart=False, checkout=ROOT):
        """`apart` makes two servers behind Caddy, each with its own data folder."""
        command = sys.executable, Path(checkout, "manage.py")
        super().__init__(Path(folder), command, CANONNIERS_BOT_PACE_MS="1100")
        self.plain, self.processes = plain, {}
        self.web = {"web": free_port(), "other web": free_port()} if apart else {"web": self.port}
        self.plain, self.processes = plain, {}

    def __enter__(self):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        if not self.plain:
            self.postgres = self.enter_context(Postgres(durable=True))
            self.redis = self.enter_context(Redis())
            self.env |= {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        self.run("migrate", check=True)
        if len(self.web) > 1:
            self._set_up_apart()
        return self

    def _set_up_apart(self):
        (uploads := self.folder / "data/uploads").mkdir(exist_ok=True)
        for role in self.web:
            (self.folder / role).mkdir()
            (self.folder / role / "uploads").symlink_to(uploads)
        self.env["CANONNIERS_SECRET_KEY"] = (self.folder / "data/secret-key").read_text()
        servers = " ".join(f"127.0.0.1:{port}" for port in self.web.values())
        (self.folder / "Caddyfile").write_text(CADDYFILE % (self.port, servers))
        home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        options = {"cwd": self.folder, "env": home, "stderr": subprocess.DEVNULL}
        self.processes["Caddy"] = self.enter_context(running([program("caddy"), "run"], **options))

    def launch(self, *roles):
        for role in roles or [*self.web, *(() if self.plain else ROLES)]:
            self.processes[role] = (
                self._serve(role) if role in self.web else self.start(*ROLES[role])
            )

    def _serve(self, role):
        if len(self.web) == 1:
            return self.serve(f"--workers={1 if self.plain else WEB_PROCESSES}")
        port, own = self.web[role], {"CANONNIERS_DATA": str(self.folder / role)}
        process = self.start("serve", "--port", port, **own)
        wait_for(lambda: httpx.get(f"http://127.0.0.1:{port}/robots.txt", trust_env=False))
        return process

    def web_processes(self):
        """The folders in /proc of those that answer requests."""
        pids = [self.processes[role].pid for role in self.web]
        if self.plain or len(pids) > 1:
            return [Path(f"/proc/{pid}") for pid in pids]
        children = Path(f"/proc/{pids[0]}/task/{pids[0]}/children").read_text().split()
        folders = [Path(f"/proc/{child}") for child in children]
        return [each for each in folders if "spawn_main" in (each / "cmdline").read_text()]

    def kill(self, role):
        os.killpg(self.processes[role].pid, signal.SIGKILL)
        self.processes[role].wait()

    def cpu_seconds(self):
        """Used so far by each role, with its children."""
        roles = {
            process.pid: role.removeprefix("other ") for role, process in self.processes.items()
        }
        if not self.plain:
            roles |= {self.postgres.process.pid: "PostgreSQL", self.redis.process.pid: "Redis"}
        used = Counter({"generator": time.process_time()})
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = stat.read_text().rpartition(")")[2].split()
                if role := roles.get(int(stat.parent.name)) or roles.get(int(fields[1])):
                    used[role] += (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return used

    async def ask(self, function, *arguments):
        """Call a function of `federation`, without holding up the phones."""
        code = (
            "import json, sys; from tests.load import federation;"
            f"print(json.dumps(federation.{function}(*json.load(sys.stdin))))"
        )
        given = {"input": json.dumps(arguments), "timeout": 600}
        return json.loads(await asyncio.to_thread(self.python, code, **given))
