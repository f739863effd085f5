"""The services of docker-compose.yml, run natively with their own commands and settings."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import httpx
import psycopg
import yaml

from tests import prepared, programs
from tests.sites import DIRECT, MANAGE, ROOT, Site
from tests.stores import free_port, wait_for

SECRETS = {"POSTGRES_PASSWORD": "for-the-drills", "TENS_SECRET_KEY": "0123456789abcdef" * 4}


def compose_config(**env):
    command = [programs.find("docker-compose"), "--env-file", ".env.example", "config"]
    env |= {"PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


@cache
def services():
    done = compose_config(**SECRETS)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def clock_settings(moment):
    """Settings under which processes find that it is this moment now, in UTC."""
    shift = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() - time.time()
    folder = Path(__file__).parent / "shifted_clock"
    return {"PYTHONPATH": str(folder), "CLOCK_SHIFT_SECONDS": str(shift)}


class Stack:
    def __init__(self, folder, postgres, redis, database_url):
        self.folder, self.postgres, self.redis = folder, postgres, redis
        self.database_url = database_url
        self.processes, self.ports = {}, {}
        prepared.copy_static_files(folder / "data/static")
        self.set_clock("2027-01-01T12:00")

    def set_clock(self, moment):
        """For processes started from now on."""
        self.clock = clock_settings(moment)

    def url(self, name="web"):
        return f"http://127.0.0.1:{self.ports.setdefault(name, free_port())}"

    def native(self, name, command):
        """Only what Docker would supply changes: the programs' paths, addresses and the volume."""
        port = self.url(name).rpartition(":")[2]
        program = {"tens": MANAGE, "python": [sys.executable]}[command[0]]
        words = [word.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for word in command[1:]]
        settings = services()[name.rstrip("2")]["environment"] | {
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.redis.url,
            **self.clock,
        }
        return {
            "args": program + words,
            "env": Site(self.folder, **settings).env,
            "cwd": self.folder,
        }

    def start(self, *names):
        """A second of a service is named with a 2."""
        for name in names:
            with (self.folder / f"{name}.log").open("a") as log:
                command = self.native(name, services()[name.rstrip("2")]["command"])
                self.processes[name] = subprocess.Popen(
                    **command, stdout=log, stderr=log, start_new_session=True
                )
        for name in names:
            if name == "migrate":
                assert self.processes.pop(name).wait(120) == 0
            elif name.startswith("web"):
                wait_for(
                    lambda name=name: self.get("/readyz", name).is_success,
                    name,
                    seconds=180,
                    despite=[httpx.TransportError],
                )

    def is_healthy(self, name):
        check = self.native(name, services()[name]["healthcheck"]["test"][1:])
        return subprocess.run(**check, capture_output=True).returncode == 0

    def kill(self, *names):
        for name in names:
            process = self.processes.pop(name)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def get(self, path, name="web"):
        return httpx.get(self.url(name) + path, timeout=20, **DIRECT)

    def sql(self, query, *parameters):
        with psycopg.connect(self.database_url) as connection:
            return connection.execute(query, parameters).fetchall()
