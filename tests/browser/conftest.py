from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
import time_machine
from playwright.sync_api import sync_playwright

from games import game_clock
from tests.browser import driver
from tests.browser.server import LiveServer, front_door
from tests.conftest import Clock


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    with driver.launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def door(django_db_setup):
    with front_door() as door_and_loop:
        yield door_and_loop


@pytest.fixture
def clock(repeatable_deals, monkeypatch):
    """The server's clock, running from noon on TODAY. The browser keeps its own."""
    # Or the machine's uptime would show each move of it as the clock being set.
    monkeypatch.setattr(game_clock, "_BOOT", "")
    with time_machine.travel(datetime(2027, 1, 1, 12, tzinfo=UTC)) as traveller:
        yield Clock(traveller)


@pytest.fixture
def server(transactional_db, daily, settings, door):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, driver.LAN_HOST]
    server = LiveServer(*door)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def new_person(playwright, browser, server):
    people, exits = [], ExitStack()

    def open_browser(device=driver.DESKTOP, **options):
        # Animations and the offline copy cost time, so tests that are about them ask for them.
        usual = {"base_url": server.url, "service_workers": "block", "reduced_motion": "reduce"}
        notifies = "notifications" in options.get("permissions", ())
        own = exits.enter_context(driver.launch(playwright, whole=True)) if notifies else browser
        context = own.new_context(**device, **usual | options)
        context.set_default_timeout(20_000)
        people.append(driver.Person(context, touch=device.get("has_touch", False)))
        return people[-1]

    yield open_browser
    for person in people:
        person.context.close()
    exits.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def person(new_person):
    return new_person()


@pytest.fixture
def phone(new_person):
    return new_person(driver.PHONE)
