import json
import logging
import re

import pytest
from django.core.cache import cache
from django.http import HttpResponse
from django.test import Client
from rest_framework.authentication import CSRFCheck

from accounts.api import authentication, throttling
from config.http.log_lines import Formatter
from config.settings import environment
from tests.callers import NEW_PASSWORD, Caller, at_once, error_of
from tests.sites import ROOT, Site

PUBLIC = "https://tens.example.com"


def test_pages_forbid_inline_and_foreign_script(guest):
    for path in ("/", "/admin/", "/api/docs/", "/nowhere/"):
        policy = guest.client.get(path)["Content-Security-Policy"]
        assert (policy.startswith("default-src 'self'"), "unsafe" in policy) == (True, False)


def test_json_may_be_ten_levels_deep(guest):
    def nested(levels):
        return f'{{"variant": "tens", "x": {"[" * (levels - 1)}{"]" * (levels - 1)}}}'

    assert guest.post("sessions/", nested(10)).status_code == 201
    assert error_of(guest.post("sessions/", nested(11))) == (400, "parse_error")


def test_links_use_the_public_address_whatever_the_proxy_sends(daily, settings, mailoutbox):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = PUBLIC, environment.allowed_hosts(PUBLIC)
    browser = Client(enforce_csrf_checks=True, headers={"Host": "127.0.0.1:8000", "Origin": PUBLIC})
    token = browser.get("/").cookies["csrftoken"].value
    form = {"username": "alice", "email": "a@example.com", **NEW_PASSWORD}
    assert (
        browser.post("/accounts/signup/", form, headers={"X-CSRFToken": token}).status_code == 302
    )
    assert f"{PUBLIC}/accounts/confirm-email/" in mailoutbox[0].body
    assert browser.get("/", headers={"Host": "other.example"}).status_code == 400


@pytest.mark.parametrize(("host", "status"), [("www.example.com", 201), ("example.org", 403)])
def test_the_sites_other_names_can_play_too(guest, settings, monkeypatch, host, status):
    monkeypatch.setenv("TENS_ALLOWED_HOSTS", "www.example.com")
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = PUBLIC, environment.allowed_hosts(PUBLIC)
    settings.CSRF_TRUSTED_ORIGINS = environment.trusted_origins(PUBLIC)
    # The check remembers the origins that it was first asked about.
    monkeypatch.setattr(authentication, "_csrf", CSRFCheck(HttpResponse))
    browser = Client(enforce_csrf_checks=True, headers={"Host": "www.example.com"})
    headers = {
        "X-CSRFToken": browser.get("/").cookies["csrftoken"].value,
        "Origin": f"https://{host}",
    }
    reply = browser.post(
        "/api/v1/sessions/", {"variant": "tens"}, "application/json", headers=headers
    )
    assert reply.status_code == status


@pytest.mark.parametrize(
    ("path", "status"),
    [("/accounts/login/?next=http://[", 200), ("/admin/games/challenge/?variant__exact=%00", 400)],
)
def test_a_mangled_address_breaks_nothing(daily, path, status):
    boss = Caller("boss", is_staff=True, is_superuser=True)
    assert (boss if "admin" in path else Caller()).client.get(path).status_code == status


@pytest.mark.storeless
def test_one_setting_makes_the_deployment_check_clean(tmp_path):
    done = Site(tmp_path, TENS_PUBLIC_URL=PUBLIC).run("check", "--deploy", "--fail-level=WARNING")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(("proxies", "statuses"), [(0, [200, 429, 429]), (1, [200, 200, 429])])
def test_a_forwarded_address_is_trusted_only_when_configured(
    daily, settings, monkeypatch, proxies, statuses
):
    monkeypatch.setattr(throttling, "PER_ADDRESS", 1)
    settings.TRUSTED_PROXIES = proxies
    chains = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.2"]
    replies = [Client().get("/api/v1/me/export/", headers={"X-Forwarded-For": c}) for c in chains]
    assert [reply.status_code for reply in replies] == statuses


def test_counts_that_race_are_all_counted():
    cache.add("count", 0)
    at_once(*[lambda: [cache.incr("count") for _ in range(50)]] * 4)
    assert cache.get("count") == 200


def test_metrics_need_the_token(daily, settings):
    settings.METRICS_TOKEN = "sesame"
    client = Client()
    client.get("/healthz")
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 404
    text = client.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
    assert 'tens_request_seconds_count{route="/healthz",status="200"}' in text
    assert "tens_review_queue 0.0" in text


def test_logs_have_request_ids_and_routes_but_no_secret_from_a_path(guest, caplog):
    caplog.set_level(logging.INFO, "tens.requests")
    caplog.handler.setFormatter(Formatter(as_json=True))
    reply = guest.client.post("/leagues/join/hunter2/")
    lines = [json.loads(line) for line in caplog.text.splitlines()]
    assert {line["request_id"] for line in lines} == {reply["X-Request-ID"]}
    assert (lines[-1]["route"], lines[-1]["status"]) == ("/leagues/join/<str:secret>/", 403)
    assert (len(lines), "hunter2" in caplog.text) == (2, False)


@pytest.mark.storeless
@pytest.mark.parametrize("listing", [".env.example", "docs/hosting/settings.md"])
def test_every_setting_is_listed(listing):
    def named_in(*files):
        text = "".join(file.read_text() for file in files)
        return set(
            re.findall(r"\b(?:TENS_[A-Z_]+|DATABASE_URL|REDIS_URL|POSTGRES_PASSWORD)\b", text)
        )

    sources = [*ROOT.glob("config/settings/*.py"), ROOT / "docker-compose.yml"]
    assert named_in(ROOT / listing) == named_in(*sources)
