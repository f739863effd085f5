import json

import pytest
from playwright.sync_api import expect

from leaderboards.progress.reminders.models import Subscription
from leaderboards.progress.reminders.tasks import send_reminders
from tests.browser.test_friends import SUBSCRIBES_TO
from tests.callers import Caller
from tests.history import challenge_on
from tests.push_service import ANY_LOOPBACK_PORT, PushService
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
ROUTE = "**/api/v1/me/reminders/"
# Only the browser's own events may be waited for.
CHANGES = (
    """dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil() {} }))"""
)


def says(person, words):
    expect(person.page.locator("#wishes [role=status]")).to_contain_text(words)


def test_the_page_tells_how_reminders_stand_and_the_worker_renews_them(new_person, settings, clock):
    settings.PUSH_SERVICES = [ANY_LOOPBACK_PORT]
    person = new_person(service_workers="allow", permissions=["notifications"], timezone_id="UTC")
    with PushService() as service:
        key = Caller().get("me/reminders/").json()["public_key"]
        old, new = service.new_browser(key), service.new_browser(key)
        person.page.add_init_script(SUBSCRIBES_TO % json.dumps(old.subscription))
        says(person.visit("/reminders/"), "Reminders are off.")
        person.waits_for_offline_copy()
        person.page.get_by_label("Remind me each day").uncheck()
        person.press("Turn on")
        says(person, "Choose at least one")

        person.page.get_by_label("Remind me each day").check()
        for button, failure in (("Turn on", "That was not saved."), ("Turn off", "still on")):
            person.page.route(ROUTE, lambda route: route.abort())
            person.press(button)
            says(person, failure)
            person.page.unroute(ROUTE)
            person.press("Turn on" if button == "Turn on" else "Save")
            says(person, "Reminders are on.")

        [worker] = person.context.service_workers
        worker.evaluate(f"() => {{ {SUBSCRIBES_TO % json.dumps(new.subscription)} }}")
        worker.evaluate(CHANGES)
        wait_for(lambda: Subscription.objects.count() == 2, "the new subscription")
        clock.set("2027-01-02T08:00:05")
        challenge_on(clock.now.date())
        send_reminders()
        assert len(new.messages) == 1
