"""An editor, a moderator and a player do their work with nothing but the pages."""

import json
import re
import time

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from playwright.sync_api import expect

from accounts.models import AuditRecord, Player
from games.services import publishing
from leaderboards.roles import EDITORS, MODERATORS
from tests.boards import first_seed
from tests.callers import PASSWORD, Caller, run_jobs, staff

pytestmark = pytest.mark.storeless


def follow(person, *links):
    for name in links:
        person.page.get_by_role("link", name=name).first.click()


def do(person, operation, **fields):
    person.link(operation).click()
    for label, value in fields.items():
        field = person.page.get_by_label(label.replace("_", " "))
        field.select_option(label=value) if label == "Difficulty" else field.fill(value)
    person.submit("Confirm")


def test_an_editor_runs_the_challenges(person, daily, clock):
    publishing.publish(daily.rules, [daily.date.replace(day=2)])
    Caller("alice").win(clock)
    staff("edith", EDITORS)
    person.log_in("edith").visit("/admin/").sees("1 player today")

    follow(person, "open the calendar", "Tens, 2027-01-02")
    do(person, "Preview the deal")
    expect(person.page.get_by_role("img", name=re.compile(" of "))).to_have_count(52)
    do(person, "Re-roll", Difficulty="Gentle", Reason="A holiday")
    person.sees("Gentle")
    do(person, "Paste a seed", Seed=first_seed("tens", winnable=False), Reason="Chosen")
    person.sees("cannot be won")
    follow(person, "Cancel")
    do(person, "Paste a seed", Seed=first_seed("tens", winnable=True), Reason="Chosen")
    person.sees(first_seed("tens", winnable=True))

    follow(person.visit("/admin/games/challenge/calendar/"), "Tens, 2027-01-01")
    expect(person.link("Re-roll")).to_have_count(0)
    do(person, "Give the day a title", Title="New <year>")
    do(person, "Void", Reason="The deal leaked.")
    with person.page.expect_download() as download:
        follow(person, "Export CSV")
    assert "1,alice,yes,52" in download.value.path().read_text()
    follow(person, "Variants", "Nines")
    do(person, "Switch the daily off", Reason="Nobody plays it")

    person.visit("/daily/nines/").sees("Nines has no daily today")
    person.visit("/").sees("New <year>")
    person.sees("The deal leaked.")


def test_a_moderator_works_through_the_queue(person, clock):
    flash = Caller("flash")
    flash.start()
    flash.play(*flash.solution())
    staff("mona", MODERATORS)
    person.log_in("mona").visit("/admin/").sees("1 waiting for review")

    follow(person, "waiting for review", "Tens, 1 January 2027")
    person.sees("It averages under 250 ms a move.")
    person.submit("Show the replay and timings")
    expect(person.page.frame_locator("iframe").get_by_text("The deal.")).to_be_visible()
    for verdict, reason in [("Disqualify", "A bot"), ("Approve", "Appeal upheld")]:
        person.page.get_by_label(verdict).check()
        person.page.get_by_label("Why?").fill(reason)
        person.submit("Decide")
        person.sees(reason)
    assert flash.standings() == [(1, "flash")]

    follow(person, "Ban or rename this player")
    do(person, "Rename", New_name="player-7", Reason="Offensive")
    assert flash.standings() == [(1, "player-7")]
    do(person, "Ban", Reason="Again")
    assert Caller().standings() == []
    do(person, "Unban", Reason="Served")
    clock.set("2027-01-02T12:00")
    run_jobs()
    follow(person, "Seasons", "Tens, all time")
    do(person, "Recompute the season", Reason="To be sure")
    follow(person, "Days", "Tens, 2027-01-01")
    do(person, "Recompute the day", Reason="To be sure")
    follow(person, "Audit log entries")
    person.sees("They were flash.")
    assert AuditRecord.objects.filter(actor__username="mona").count() == 8


def test_a_forgotten_password_still_leads_to_the_page_that_asked_for_it(person, mailoutbox):
    Caller().sign_up("zoe", email="zoe@example.com")
    EmailAddress.objects.update(verified=True)
    follow(person.visit("/leagues/"), "Log in", "Forgot your password?")
    person.page.get_by_label("E-mail").fill("zoe@example.com")
    person.submit("Send the link")
    person.sees("Check your e-mail")

    person.context.clear_cookies()
    person.visit(re.search(r"http://\S+/accounts/\S+", mailoutbox[-1].body)[0])
    for field in ("password1", "password2"):
        person.page.fill(f"[name={field}]", "a brand new secret")
    person.submit("Change password")
    person.sees("Your password is changed")
    person.page.fill("[name=login]", "zoe")
    person.page.fill("[name=password]", "a brand new secret")
    person.submit("Log in")
    assert person.page.url.endswith("/leagues/")


def test_a_player_resets_their_password_by_mail_exports_and_deletes(person, mailoutbox):
    def open_the_mail():
        person.visit(re.search(r"http://\S+/accounts/\S+", mailoutbox[-1].body)[0])

    person.visit("/accounts/signup/").page.get_by_label("E-mail").fill("zoe@example.com")
    person.sign_up("Zoë", path=None)
    open_the_mail()
    person.submit("Confirm")
    person.start().resign()
    person.sees("You are 1st of 1")
    person.log_out()

    follow(person.visit("/accounts/login/"), "Forgot your password?")
    person.page.get_by_label("E-mail").fill("zoe@example.com")
    person.submit("Send the link")
    person.sees("Check your e-mail")
    open_the_mail()
    for field in ("password1", "password2"):
        person.page.fill(f"[name={field}]", "a brand new secret")
    person.submit("Change password")
    expect(person.page.locator("main").get_by_role("link", name="Log in")).to_be_visible()
    open_the_mail()
    person.sees("That link no longer works")

    person.log_in("Zoë", "a brand new secret").visit("/accounts/")
    with person.page.expect_download() as download:
        follow(person, "Download all my data")
    assert json.loads(download.value.path().read_text())["games"][0]["status"] == "ended"
    follow(person, "Delete my account")
    person.page.fill("[name=password]", "a brand new secret")
    person.submit("Confirm")
    person.submit("Delete for good")
    person.sees("Everything about you has been deleted")
    assert not Player.objects.exists()


def test_a_phone_that_cannot_scan_its_own_screen_copies_the_authenticator_secret(phone):
    phone.sign_up("alice").visit("/accounts/reauthenticate/?next=/accounts/2fa/totp/activate/")
    phone.page.fill("[name=password]", PASSWORD)
    phone.submit("Confirm")
    phone.page.locator("#authenticator_secret").click()
    secret = phone.page.evaluate("getSelection().toString()").strip()
    code = format_hotp_value(hotp_value(secret, int(time.time()) // 30))
    phone.page.get_by_label("Authenticator code").fill(code)
    phone.submit("Activate")
    phone.sees("Authenticator app activated")
