"""The site in production's shape or as plain `./run`, in processes that can be killed."""

import asyncio
import json
import os
import resource
import signal
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tests.support.servers import Postgres, Redis, Site

WEB_PROCESSES = 2
ROLES = {
    "beat": ["beat"],
    "clocks": ["worker", "--only=clocks", "--concurrency=2"],
    "more clocks": ["worker", "--only=clocks", "--concurrency=1"],
    "thinking": ["worker", "--only=thinking", "--concurrency=1"],
}


class Deployment(Site):
    def __init__(self, folder, *, plain):
        super().__init__(Path(folder), CANONNIERS_BOT_PACE_MS="1100")
        self.plain, self.processes = plain, {}

    def __enter__(self):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        if not self.plain:
            self.postgres = self.enter_context(Postgres(durable=True))
            self.redis = self.enter_context(Redis())
            self.env |= {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        self.run("migrate", check=True)
        return self

    def launch(self, *roles):
        for role in roles or ["web", *(() if self.plain else ROLES)]:
            if role == "web":
                self.processes[role] = self.serve(f"--workers={1 if self.plain else WEB_PROCESSES}")
            else:
                self.processes[role] = self.start(*ROLES[role])

    def kill(self, role):
        os.killpg(self.processes[role].pid, signal.SIGKILL)
        self.processes[role].wait()

    def web_processes(self):
        """The folders in /proc of those that answer requests."""
        pid = self.processes["web"].pid
        if self.plain:
            return [Path(f"/proc/{pid}")]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        folders = [Path(f"/proc/{child}") for child in children]
        return [each for each in folders if "spawn_main" in (each / "cmdline").read_text()]

    def cpu_seconds(self):
        """Used so far by each role, with its children."""
        roles = {process.pid: role for role, process in self.processes.items()}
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
