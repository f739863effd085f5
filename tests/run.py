"""The suite on PostgreSQL and Redis, and on the embedded default, side by side.

`make test` runs its quick part, and `make drills` its slow one.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack

from tests import programs
from tests.stores import Postgres, Redis

NOTHING_SELECTED = 5
PARTS = {"quick": "not slow", "slow": "slow"}


def main(part, *arguments):
    programs.require("initdb", "redis-server", "node")
    # A site's worker lowers its own priority, and would starve beside these lanes. At the lowest
    # priority, everything is equal.
    os.nice(19)
    pytest = [sys.executable, "-m", "pytest", "-q", *arguments]
    embedded = {"DATABASE_URL": "", "REDIS_URL": ""}
    with Postgres() as postgres, Redis() as redis, ExitStack() as exits:
        servers = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        twice, once = f"{PARTS[part]} and not storeless", f"{PARTS[part]} and storeless"
        # Most of the slow tests are in this lane, and a browser is often only waited for.
        shared_out = ["--numprocesses=3", "--dist=worksteal"] if part == "slow" else []
        lanes = [
            ("On PostgreSQL and Redis", ["-m", twice], servers),
            ("On the embedded default", ["-m", twice], embedded),
            ("Those that need only one run", ["-m", once, *shared_out], embedded),
        ]
        runs = []
        for title, selection, stores in lanes:
            log = exits.enter_context(tempfile.TemporaryFile("w+"))
            options = {"env": os.environ | stores, "stdout": log, "stderr": log}
            runs.append((title, log, subprocess.Popen([*pytest, *selection], **options)))
        for title, log, process in runs:
            print(f"\n{title}:", flush=True)
            process.wait()
            log.seek(0)
            print(log.read(), end="", flush=True)
    codes = [process.returncode for _, _, process in runs]
    # A narrowed run may leave some lanes empty. All may be, if the drills that follow are wanted.
    if arguments and (0 in codes or part == "slow"):
        codes = [code for code in codes if code != NOTHING_SELECTED]
    return int(any(codes))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
