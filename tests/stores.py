"""Throwaway PostgreSQL and Redis servers on free loopback ports."""

import random
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from urllib.parse import quote

import psutil
import psycopg
import redis

from tests import programs

# Below those that Linux gives to outgoing connections, which could take one before its server does.
_ports = cycle(random.SystemRandom().sample(range(12_000, 32_000), 20_000))


def free_port():
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_ports))) as listener:
            return listener.getsockname()[1]


def wait_for(condition, what, *, seconds=60, despite=()):
    """The limit only catches a hang."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(*despite):
            if result := condition():
                return result
        time.sleep(0.05)
    raise TimeoutError(f"gave up waiting for {what}")


def new_database(url, template="template1"):
    """Makes a database beside the one at this URL, empty by default, and returns its URL."""
    name = f"tens_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{url.rpartition('/')[0]}/{name}"


class Postgres:
    def __init__(self, *, durable=False):
        self.port = free_port()
        self.url = f"postgres://tens@127.0.0.1:{self.port}/postgres"
        self.durable = durable

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tens-postgres-"))
        if programs.IS_ROOT:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "--username=tens", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *problem):
        with suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} {'' if self.durable else '-F'}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def signal(self, number):
        """To the server and to every process of its own."""
        pid = int((self.folder / "data/postmaster.pid").read_text().split()[0])
        server = psutil.Process(pid)
        server.send_signal(number)
        for child in server.children():
            with suppress(psutil.NoSuchProcess):
                child.send_signal(number)

    def _run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = ["runuser", "-u", "postgres", "--"] if programs.IS_ROOT else []
        command = [*user, programs.find(program), "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, check=True, cwd=self.folder, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self, *options, password=""):
        self.port, self.options = free_port(), [*options, "--requirepass", password]
        login = f":{quote(password, safe=',;')}@" if password else ""
        self.url = f"redis://{login}127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *problem):
        self.stop()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self.options]
        self.process = subprocess.Popen(
            [programs.find("redis-server"), *options], stdout=subprocess.DEVNULL
        )
        with redis.from_url(self.url) as client:
            wait_for(client.ping, "Redis", despite=[redis.ConnectionError])

    def stop(self):
        self.process.kill()
        self.process.wait()
