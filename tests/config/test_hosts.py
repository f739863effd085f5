"""The names that a site is reached by, its cookies beside another site's, and its processes."""

import os

import pytest
from django.conf import settings as site_settings
from django.core.management import CommandError
from django.test import Client

from config.hosting import lanes, processes
from config.settings import environment
from core.routes import Lane
from tests.callers import NEW_PASSWORD
from tests.sites import Site

pytestmark = pytest.mark.storeless
PAGE = {"Accept": "text/html,*/*"}


def test_only_a_server_that_listens_beyond_loopback_and_has_no_name_is_on_a_lan(
    tmp_path, settings, monkeypatch
):
    def is_on_a_lan(address):
        return environment.ON_A_LAN in processes.web(address, 8000).env

    assert [is_on_a_lan(a) for a in ("0.0.0.0", "192.168.1.5", "127.0.0.1")] == [True, True, False]
    site = Site(tmp_path, **{environment.ON_A_LAN: "on"})
    shown = "from django.conf import settings as s; print(s.ON_A_LAN, s.ALLOWED_HOSTS)"
    assert site.python(shown) == "True ['*']"

    settings.EMAIL_HOST = "mail.example"
    with pytest.raises(CommandError, match="set TENS_PUBLIC_URL"):
        is_on_a_lan("0.0.0.0")
    monkeypatch.setenv("TENS_ALLOWED_HOSTS", "tens.example")
    assert not is_on_a_lan("0.0.0.0")


def test_on_a_lan_no_name_that_the_internet_could_have_is_accepted(db, settings):
    settings.ON_A_LAN, settings.ALLOWED_HOSTS = True, ["*"]
    names = ["192.168.1.5", "[fd00::5]", "Kitchen-PC", "pi.local.", "nas.home.arpa", "a.b.internal"]
    for name in names:
        assert Client().get("/privacy/", headers={"Host": f"{name}:8000"}).status_code == 200, name
    for name in ("tens.example.com", "192.168.1.5.example.com", "pi.local.example", "x.notlan"):
        reply = Client().get("/privacy/", headers={"Host": f"{name}:8000"})
        assert reply.status_code == 400, name
        assert f"TENS_PUBLIC_URL=http://{name}:8000" in reply.text


@pytest.mark.parametrize(
    ("public", "headers", "leads_on"),
    [
        ("https://example.com", {"Host": "www.example.com"}, True),
        ("https://example.com", {"Host": "web:8000", "X-Forwarded-Host": "www.example.com"}, True),
        ("http://tens.lan:8000", {"Host": "192.168.1.5:8000"}, True),
        ("https://example.com", {"Host": "Example.COM"}, False),
        ("https://example.com", {"Host": "www.example.com", "Accept": "application/json"}, False),
        # What proxies send in place of the name that was typed.
        ("https://example.com", {"Host": "127.0.0.1:8000"}, False),
        ("https://example.com", {"Host": "web:8000"}, False),
        ("https://example.com", {"Host": "upstream"}, False),
        ("https://example.com", {"Host": "in.example", "X-Forwarded-Host": "example.com"}, False),
    ],
)
def test_pages_at_a_second_name_lead_to_the_public_one(db, settings, public, headers, leads_on):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public, ["*"]
    reply = Client().get("/privacy/?a=1", headers=PAGE | headers)
    wanted = (302, f"{public}/privacy/?a=1") if leads_on else (200, None)
    assert (reply.status_code, reply.get("Location")) == wanted


def test_two_sites_on_one_host_keep_their_log_ins_apart(daily, settings):
    def sign_up(browser, prefix, name):
        browser.get("/")
        token = {"X-CSRFToken": browser.cookies[f"{prefix}csrftoken"].value}
        return browser.post("/accounts/signup/", {"username": name, **NEW_PASSWORD}, headers=token)

    def who(browser):
        return (browser.get("/api/v1/me/export/").json()["player"] or {}).get("name")

    plain = Client(enforce_csrf_checks=True)
    sign_up(plain, "", "alice")
    settings.COOKIE_PREFIX = "club_"
    club = Client(enforce_csrf_checks=True)
    club.cookies = plain.cookies
    assert who(club) is None
    cookies = sign_up(club, "club_", "bob").cookies

    assert (who(plain), who(club)) == ("alice", "bob")
    assert [name for name in cookies if not name.startswith("club_")] == []
    assert cookies["club_sessionid"]["httponly"]


def test_on_any_machine_the_default_processes_fit_postgresqls_usual_limit(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(128), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    crews = [crew for lane, crew in lanes.open_lanes().items() if lane is not Lane.FILES]
    # One more for the reader of races.
    a_web_process = sum(crew.threads._max_workers for crew in crews) + 1
    worker = len(site_settings.JOB_INTERVALS) + 1
    health_checks_and_commands = 10
    assert environment.web_processes() * a_web_process + worker + health_checks_and_commands <= 97


def test_the_number_of_web_processes_can_be_set(settings, monkeypatch):
    monkeypatch.setenv("TENS_WEB_PROCESSES", " 12 ")
    settings.WEB_PROCESSES = environment.web_processes()
    assert "--workers=12" in processes.web("127.0.0.1", 8000).command
