"""Thousands of connections to one site."""

import socket
from contextlib import ExitStack

import pytest

from config.hosting.open_files import raise_limit
from tests.drills.players import Player
from tests.sites import MANAGE, Site
from tests.stores import wait_for

CONNECTIONS = 2_400


def site_with_open_files(folder, limits):
    raise_limit()
    limited = ["prlimit", f"--nofile={limits}", *MANAGE]
    return Site(folder, limited, DJANGO_SETTINGS_MODULE="tests.streaming_site").with_a_head_start()


def ask_and_stay(exits, site, path):
    """Returns the status, and keeps the connection until the block ends."""
    link = exits.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
    link.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return int(link.recv(12, socket.MSG_WAITALL)[9:])


def test_thousands_of_idle_streams_are_held_under_a_soft_limit_of_1024(tmp_path):
    with site_with_open_files(tmp_path, "1024:8192") as site, ExitStack() as exits:
        assert {ask_and_stay(exits, site, "/idle/") for _ in range(CONNECTIONS)} == {200}
        assert Player(site.url, "alice").sign_up().start().finish(2).session["status"] == "ended"
    assert "Traceback" not in site.log


@pytest.mark.parametrize(("path", "statuses"), [("/healthz", {200}), ("/idle/", {200, 503})])
def test_past_the_hard_limit_nothing_breaks(tmp_path, path, statuses):
    with site_with_open_files(tmp_path, "512:512") as site:
        with ExitStack() as exits:
            assert {ask_and_stay(exits, site, path) for _ in range(CONNECTIONS)} == statuses
        # The streams' places are free again once their readers have left.
        wait_for(lambda: all(site.get("/").is_success for _ in range(20)), "room")
        Player(site.url, "alice").sign_up().start().finish(2)
    assert "Traceback" not in site.log
