"""`make test`: the suite on PostgreSQL and Redis and, side by side, on the embedded default."""

import os
import subprocess
import sys
import tempfile

from tests import programs
from tests.stores import Postgres, Redis

NOTHING_SELECTED = 5


def main(arguments):
    programs.require("initdb", "redis-server", "chromium")
    pytest = [sys.executable, "-m", "pytest", "-q", *arguments]
    plain = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryFile("w+") as log:
        embedded = subprocess.Popen(pytest, env=plain, stdout=log, stderr=log)
        print("On PostgreSQL and Redis:", flush=True)
        servers = plain | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        on_servers = subprocess.call([*pytest, "-m", "not storeless"], env=servers)
        print("\nOn the embedded default:", flush=True)
        embedded.wait()
        log.seek(0)
        print(log.read(), end="")
    if arguments and on_servers == NOTHING_SELECTED:
        return embedded.returncode
    return on_servers or embedded.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
