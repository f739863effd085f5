"""From a result to friends, a drill, a reminder and tomorrow."""

import json
from datetime import date

import pytest
from playwright.sync_api import expect

from games.engine.patterns import patterns_among
from games.engine.variants import VARIANTS
from games.models import Challenge
from leaderboards.progress.models import Drill
from leaderboards.progress.reminders.tasks import send_reminders
from tests.boards import first_seed
from tests.browser.driver import DESKTOP, LAN_HOST, PHONE
from tests.browser.test_accessibility import faults
from tests.callers import Caller, run_jobs
from tests.history import played
from tests.push_service import ANY_LOOPBACK_PORT, PushService
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
# Headless Chromium has no push service of its own to ask.
SUBSCRIBES_TO = """
    let found = null;
    PushManager.prototype.getSubscription = async () => found;
    const methods = { toJSON: () => found, unsubscribe: async () => !(found = null) };
    PushManager.prototype.subscribe = async () => (found = { ...%s, ...methods });
"""


def wins(person, clock, seconds):
    """Starts in the browser, plays through the API, and comes back to the result."""
    person.press("Start")
    expect(person.page.locator(".pile .card b").last).not_to_be_empty()
    Caller(person.name).win(clock, seconds)
    person.comes_back().sees("You won")


def friends(person):
    return person.page.locator(".league")


def test_three_friends_through_two_days_and_a_weeks_end(new_person, clock):
    Challenge.objects.create(
        date=date(2027, 1, 3), variant="tens", seed=first_seed("tens", winnable=True), difficulty=7
    )
    clock.set("2027-01-02T09:00")
    league = Caller("ann").post("leagues/", {"name": "Kitchen"}).json()
    ann, ben, cat = people = [
        new_person(timezone_id="Asia/Tokyo", locale="en-GB") for _ in range(3)
    ]
    for person, name in zip(people, ("ann", "ben", "cat"), strict=True):
        Caller(name).post("leagues/join/", league)
        person.log_in(name).name = name

    ann.sees("Today’s deal closes at 09:00, your time.")
    wins(ann, clock, 70)
    expect(friends(ann)).to_contain_text("Yet to play: ben and cat")
    ann.press("Nudge")
    assert "Your turn!" in ann.page.locator("#share-text").input_value()
    ann.press("Done")

    ben.visit("/").sees("has played.")
    expect(ben.page.locator("#ghost-picker option:checked")).to_contain_text("ann")
    wins(ben, clock, 50)
    expect(ben.page.locator('[data-text="ghost-verdict"]')).to_contain_text("You beat")
    expect(friends(ben).locator("li bdi")).to_have_text(["You", "ann"])
    ann.comes_back().sees("ben has overtaken you")
    ann.visit("/").sees("You are 2nd of 2")
    expect(ann.page.locator(".messages")).to_have_count(0)
    cat.visit(f"/leagues/{league['id']}/week/2027-01-02/tens/").sees("Provisional")

    clock.set("2027-01-03T09:00")
    run_jobs()
    ann.visit("/").sees("Your final rank for Saturday 2 January: 2nd of 2 at Tens.")
    wins(ann, clock, 60)
    ann.sees("A personal best")
    ann.sees("Streak: 2 days")
    ann.sees("Get a daily reminder")
    cat.visit("/")
    expect(cat.page.locator(".messages")).to_have_count(0)
    expect(cat.page.locator("#ghost-picker option:checked")).to_contain_text("ann")
    wins(cat, clock, 90)
    expect(cat.page.locator('[data-text="ghost-verdict"]')).to_contain_text("behind")
    cat.sees("Open Tens")
    expect(cat.link("Get a daily reminder")).to_have_count(0)

    clock.set("2027-01-04T09:00")
    run_jobs()
    ann.visit("/").sees("You won the week of 28 December at Tens in Kitchen.")
    ben.visit("/").sees("Your final rank for Saturday 2 January: 1st of 2")
    expect(ben.page.get_by_text("You won the week")).to_have_count(0)
    cat.visit(f"/leagues/{league['id']}/").sees("Past champions")
    cat.submit("Race this league")
    ben.visit(f"/leagues/{league['id']}/").press(ben.link("Join the race"))
    cat.sees("2 racers are here")


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", DESKTOP)])
def test_the_time_and_the_friends_fit_the_first_screen(new_person, alice, clock, theme, device):
    for name in ("Kitchen", "Office", "Cousins"):
        league = alice.post("leagues/", {"name": name}).json()
        for friend in ("bob", "cleo", f"in-{name}"):
            Caller(friend).post("leagues/join/", league)
    played(alice.player, date(2026, 12, 31), seconds=90)
    for name in ("bob", "cleo", "alice"):
        Caller(name).win(clock)
    person = new_person(device, color_scheme=theme).log_in("alice")
    expect(friends(person)).to_have_count(3)
    for part in (person.page.locator(".figure"), *friends(person).all()):
        expect(part).to_be_in_viewport(ratio=1)
    found = faults(person)
    pages = ["/play/", "/coaching/", "/coaching/tens/drill/37/", "/reminders/", "/statistics/"]
    pages += [f"/leagues/{league['id']}/week/2027-01-01/tens/"]
    assert found + [fault for path in pages for fault in faults(person.visit(path))] == []


def test_a_drill_is_played_to_its_end_and_saved(phone):
    phone.visit("/coaching/tens/drill/qqqq/").press("Start")
    for number in range(1, 11):
        phone.sees(f"Board {number} of 10")
        board = phone.board()
        [pattern] = patterns_among(VARIANTS["tens"], board)
        for rank in pattern:
            card = next(card for card in board if card[0] == rank)
            board.remove(card)
            phone.press(phone.card(card))
    phone.sees("Your median")
    assert wait_for(Drill.objects.first, "the drill").pattern == "QQQQ"


def test_a_reminder_is_turned_on_sent_and_shown(new_person, server, settings, clock):
    settings.PUSH_SERVICES = [ANY_LOOPBACK_PORT]
    person = new_person(service_workers="allow", permissions=["notifications"], timezone_id="UTC")
    devtools, registrations = person.context.new_cdp_session(person.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    with PushService() as service:
        browser = service.new_browser(Caller().get("me/reminders/").json()["public_key"])
        person.page.add_init_script(SUBSCRIBES_TO % json.dumps(browser.subscription))
        person.visit("/reminders/").sees("Reminders are off.")
        person.waits_for_offline_copy()
        person.page.get_by_label("At what time?").select_option("13")
        person.press("Turn on")
        person.sees("Reminders are on.")
        clock.set("2027-01-01T13:00:05")
        send_reminders()

    push = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}
    devtools.send(
        "ServiceWorker.deliverPushMessage", push | {"data": json.dumps(browser.messages[0])}
    )
    shown = """navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
        .then((all) => all.map(({ title, data }) => [title, data]))"""
    notifications = wait_for(lambda: person.page.evaluate(shown), "the notification")
    assert notifications == [["Today’s Tens is ready", "/daily/tens/"]]
    person.press("Turn off")
    person.sees("Reminders are off.")


def test_where_push_cannot_work_there_is_a_calendar_file(person, server):
    person.visit(f"http://{LAN_HOST}:{server.port}/reminders/").sees("cannot show reminders")
    with person.page.expect_download() as download:
        person.press("Add to my calendar")
    assert "T080000" in download.value.path().read_text()
