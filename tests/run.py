"""`make test`: the suite on PostgreSQL and Redis, and on the embedded default, side by side."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack

from tests import programs
from tests.stores import Postgres, Redis

NOTHING_SELECTED = 5
# This lane is twice as long as the others.
ONCE = ["-m", "storeless", "--numprocesses=2", "--dist=worksteal"]


def main(arguments):
    programs.require("initdb", "redis-server", "chromium")
    # A site's worker lowers its own priority, and would starve beside these lanes. At the lowest
    # priority, everything is equal.
    os.nice(19)
    pytest = [sys.executable, "-m", "pytest", "-q", *arguments]
    embedded = {"DATABASE_URL": "", "REDIS_URL": ""}
    with Postgres() as postgres, Redis() as redis, ExitStack() as exits:
        servers = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        lanes = [
            ("On PostgreSQL and Redis", ["-m", "not storeless"], servers),
            ("On the embedded default", ["-m", "not storeless"], embedded),
            ("The engine, Chromium, and the rest that needs one run", ONCE, embedded),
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
    # A narrowed run may leave some lanes empty, but not all.
    if arguments and 0 in codes:
        codes = [code for code in codes if code != NOTHING_SELECTED]
    return int(any(codes))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
