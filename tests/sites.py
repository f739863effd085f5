"""Real processes of the product, on loopback."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx

from tests import prepared
from tests.prepared import ROOT
from tests.stores import free_port, wait_for

MANAGE = [sys.executable, str(ROOT / "manage.py")]
# For httpx over plain HTTP. It would read every authority's certificate for each new client.
DIRECT = {"trust_env": False, "verify": False}


class Site:
    """`tens serve`, with a data folder of its own. Embedded unless the settings say otherwise."""

    def __init__(self, folder, tens=MANAGE, *, role="serve", quiet=False, **settings):
        self.role, self.quiet = role, quiet
        self.folder, self.tens = Path(folder), tens
        self.folder.mkdir(exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        ours = ("DJANGO_", "TENS_", "DATABASE_URL", "REDIS_URL")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env = inherited | {"TENS_DATA_DIR": str(self.folder / "data")} | settings
        self.process = None

    def with_a_head_start(self):
        """Its static files and embedded database are made already, as after an earlier start."""
        data = Path(self.env["TENS_DATA_DIR"])
        prepared.copy_static_files(data / "static")
        if "DATABASE_URL" not in self.env:
            prepared.copy_database(data / "tens.sqlite3")
        return self

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *problem):
        self.stop()
        if not self.quiet:
            print(self.log)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start(self):
        with (self.folder / "log").open("w") as log:
            command = [*self.tens, self.role, "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        wait_for(self._is_up_or_dead, "the site", seconds=180, despite=[httpx.TransportError])
        assert self.process.poll() is None, self.log

    def _is_up_or_dead(self):
        if self.process.poll() is not None:
            return True
        return self.url in self.log if self.role == "serve" else self.get("/healthz").is_success

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(60)

    def run(self, *arguments, seconds=600, **settings):
        return subprocess.run(
            [*self.tens, *arguments],
            env=self.env | settings,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=seconds,
        )

    def python(self, code, seconds=600):
        done = self.run("shell", "--verbosity=0", "--command", code, seconds=seconds)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def get(self, path, **headers):
        return httpx.get(self.url + path, headers=headers, timeout=30, **DIRECT)
