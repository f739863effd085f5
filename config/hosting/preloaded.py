"""granian's command line, with the site loaded first, so that its workers share that memory."""

import os
from contextlib import ExitStack
from importlib import import_module
from tempfile import TemporaryDirectory

from django.conf import settings
from granian.cli import entrypoint

from config.hosting import processes


def main() -> None:
    with ExitStack() as exits:
        if settings.METRICS_TOKEN:
            # Where the workers pool their counts. Prometheus's client reads it when it is imported.
            folder = exits.enter_context(TemporaryDirectory(prefix="tens-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        import_module("config.asgi")
        with processes.preparing():
            pass
        entrypoint()  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
