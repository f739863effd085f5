from datetime import UTC, datetime

import pytest
import time_machine

from tests.browser import driver
from tests.browser.server import LiveServer, front_door
from tests.conftest import Clock


@pytest.fixture(scope="package")
def browser():
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def door(django_db_setup, static_files):
    with front_door() as door_and_loop:
        yield door_and_loop


@pytest.fixture
def clock():
    """The server's clock, running from noon on TODAY. The browser keeps its own."""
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
def new_person(browser, server):
    people = []

    def open_browser(device=driver.DESKTOP, **options):
        # Animations and the offline copy cost time, so tests that are about them ask for them.
        usual = {"base_url": server.url, "service_workers": "block", "reduced_motion": "reduce"}
        context = browser.new_context(**device, **usual | options)
        context.set_default_timeout(20_000)
        people.append(driver.Person(context, touch=device.get("has_touch", False)))
        return people[-1]

    yield open_browser
    for person in people:
        person.context.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def person(new_person):
    return new_person()


@pytest.fixture
def phone(new_person):
    return new_person(driver.PHONE)
