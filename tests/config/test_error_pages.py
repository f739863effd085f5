"""An error names its real cause."""

import pytest
from django.test import Client

from config.http import errors
from tests.callers import error_of

TUNNEL = "https://abc.tunnel.example"
ADVICE = f"set TENS_PUBLIC_URL={TUNNEL} "


def test_an_unknown_host_is_told_the_setting_and_its_value(daily, caplog):
    reply = Client().get("/", headers={"Host": "abc.tunnel.example"})
    assert reply.status_code == 400
    assert ADVICE in reply.text
    assert ADVICE in caplog.text
    assert "Traceback" not in caplog.text


def test_a_host_that_is_no_address_is_not_repeated(daily, caplog):
    reply = Client().get("/", headers={"Host": "<b>run this</b>"})
    assert reply.status_code == 400
    assert "run this" not in reply.text + caplog.text


@pytest.mark.parametrize("path", ["/api/v1/sessions/", "/accounts/login/"])
def test_a_proxy_that_rewrites_the_host_is_told_the_same(guest, caplog, path):
    reply = guest.client.post(path, headers=guest.csrf | {"Origin": TUNNEL})
    assert reply.status_code == 403
    assert ADVICE in reply.text
    assert ADVICE in caplog.text


def test_a_start_without_cookies_says_that_it_needs_them(daily):
    reply = Client(enforce_csrf_checks=True).post("/api/v1/sessions/")
    assert error_of(reply) == (403, "csrf_failed")
    assert reply.json()["detail"].startswith("Ranked play needs cookies.")


def test_an_error_page_offers_log_in_only_to_someone_who_is_not(alice, guest, rf):
    assert "Log in" in guest.client.get("/nowhere/").text
    assert "Log in" not in alice.client.get("/nowhere/").text
    assert "Log in" not in errors.server_error(rf.get("/")).text


def test_the_fourth_reset_names_the_real_wait(guest):
    *_, refused = (
        guest.submit("/accounts/password/reset/", email="a@example.com") for _ in range(4)
    )
    assert "ten minutes" in refused.text
    assert refused["Retry-After"] == "600"
