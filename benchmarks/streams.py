"""What idle streams cost the front door."""

import socket
from contextlib import ExitStack

from benchmarks.lab import Lab, megabytes_of, report
from config.hosting.open_files import raise_limit

STREAMS = 2_000


def measure(lab: Lab) -> None:
    raise_limit()
    with lab.site(DJANGO_SETTINGS_MODULE="tests.streaming_site") as site, ExitStack() as exits:
        before = megabytes_of(site)
        for _ in range(STREAMS):
            link = exits.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
            link.sendall(b"GET /idle/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            if link.recv(12, socket.MSG_WAITALL) != b"HTTP/1.1 200":
                raise RuntimeError("A stream was refused.")
        added = megabytes_of(site) - before
    report(f"{STREAMS:,} idle streams", f"{added:.0f} MB more", f"with none {before:.0f} MB")
