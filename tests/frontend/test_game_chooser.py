"""One chooser heads every page that is about one game, and the browser's choice is remembered."""

import re

import pytest

from games.engine.variants import VARIANTS
from tests.callers import Caller
from tests.pages import link_in, text_of

pytestmark = pytest.mark.storeless
PAGES = ["/leaderboard/", "/statistics/", "/coaching/", "/archive/", "/rules/", "/races/"]


def shown(caller, path):
    [button] = re.findall(r'<button[^>]*popovertarget="chooser">.*?</button>', caller.page(path))
    return text_of(button).removeprefix("Game: ")


def choose(caller, path, name):
    return caller.client.get(link_in(caller.page(path), name))


@pytest.mark.parametrize("chosen_on", [*PAGES, "/seasons/week/2027-01-01/tens/"])
def test_a_choice_on_one_page_holds_on_all_but_the_home_page(alice, chosen_on):
    league = alice.post("leagues/", {"name": "Office"}).json()
    landing = choose(alice, chosen_on, "Nines").url
    assert "choose" not in landing
    for path in [landing, *PAGES, "/players/alice/", f"/leagues/{league['id']}/"]:
        assert shown(alice, path) == "Nines", path
    assert "<title>Today’s Tens " in alice.page("/")
    assert shown(Caller(), "/leaderboard/") == "Tens"


def test_an_address_that_names_a_game_shows_it_and_chooses_nothing(guest):
    choose(guest, "/rules/", "Nines")
    assert shown(guest, "/rules/elevens/") == "Elevens"
    assert shown(guest, "/rules/") == "Nines"


def test_choosing_keeps_the_rest_of_the_address(guest):
    chosen = choose(guest, "/statistics/?mode=practice", "Nines")
    assert chosen.url == "/statistics/nines/?mode=practice"


def test_every_game_can_be_chosen_and_an_unknown_one_is_passed_over(guest):
    guest.client.cookies["tens_game"] = "whist"
    assert shown(guest, "/rules/") == "Tens"
    assert all(link_in(guest.page("/rules/"), variant.name) for variant in VARIANTS.values())
