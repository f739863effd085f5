"""Chromium's virtual authenticator stands in for a phone's screen lock."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAN_HOST
from tests.callers import PASSWORD

pytestmark = pytest.mark.storeless
SCREEN_LOCK = {"protocol": "ctap2", "transport": "internal", "isUserVerified": True}
SCREEN_LOCK |= {"hasResidentKey": True, "hasUserVerification": True}


def with_screen_lock(person):
    session = person.context.new_cdp_session(person.page)
    session.send("WebAuthn.enable")
    session.send("WebAuthn.addVirtualAuthenticator", {"options": SCREEN_LOCK})
    return person


def test_a_passkey_is_offered_added_used_and_removed(new_person, server, settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "localhost"]
    person = with_screen_lock(new_person(base_url=f"http://localhost:{server.port}"))
    person.visit("/accounts/login/").press("Use a passkey")
    person.sees("No passkey was used.")

    person.sign_up("ann").submit(person.link("Add a passkey"))
    person.page.fill("[name=password]", PASSWORD)
    person.submit("Confirm")
    person.page.get_by_label("Name (optional)").fill("My phone")
    person.submit("Add a passkey")
    person.sees("Your passkey is ready.")
    person.visit("/accounts/passkeys/add/").press("Add a passkey")
    person.sees("already has a passkey")

    person.log_out()
    person.visit("/accounts/passkeys/").submit("Use a passkey")
    person.sees("Last used on")
    person.submit("Remove My phone")
    person.submit(person.link("Use a passkey"))
    person.submit("Use a passkey")
    person.sees("no longer works here")
    person.log_out()
    person.visit("/accounts/login/").submit("Use a passkey")
    person.sees("That passkey was not accepted.")

    person.visit(f"http://{LAN_HOST}:{server.port}/accounts/login/").sees("New here?")
    expect(person.button("Use a passkey")).to_have_count(0)
