"""granian's command line, with the site loaded first, so that its workers share that memory."""

from granian.cli import entrypoint

import config.wsgi  # noqa: F401

if __name__ == "__main__":
    entrypoint()  # type: ignore[no-untyped-call]
