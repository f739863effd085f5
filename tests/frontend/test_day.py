"""The day's screen, and the games a step further in."""

import html

import pytest

from frontend.featured import FURTHER
from games.engine.variants import VARIANTS
from tests.callers import Caller
from tests.pages import main_buttons, text_of
from tests.sprinting import sprint

pytestmark = pytest.mark.storeless


def test_the_six_are_a_step_further_in_with_their_dailies_and_addresses(guest):
    day, further = guest.page("/play/"), guest.page("/games/")
    assert len(FURTHER) == 6
    assert 'href="/games/"' in day
    for variant in VARIANTS.values():
        for path in (f"/daily/{variant.id}/", f"/play/{variant.id}/"):
            is_further = variant in FURTHER
            assert (f'"{path}"' in day, f'"{path}"' in further) == (not is_further, is_further)
            guest.page(path)


def test_the_one_main_button_is_a_running_game_or_else_the_first_unplayed(alice):
    assert main_buttons(alice.page("/play/")) == ["/daily/tens/"]
    alice.start("nines")
    assert main_buttons(alice.page("/play/")) == ["/daily/nines/"]


def test_each_daily_says_how_it_stands_and_one_text_shares_them(alice, clock):
    assert "Share today" not in alice.page("/play/")
    alice.win(clock, 60)
    alice.start("nines")
    alice.start("elevens")
    alice.play("resign")
    day, further = alice.page("/play/"), text_of(alice.page("/games/"))
    assert "Tens Won in 1:00.00" in text_of(day)
    for state in ("Nines In progress", "Elevens Cleared 0 cards", "Play Thirteens Pair cards"):
        assert state in further
    share = "Tens, 1 January 2027\nTens: Won in 1:00.00\nElevens: Cleared 0 cards\n"
    assert f"{share}http://testserver/play/" in html.unescape(day)


def test_friends_are_a_league_and_how_many_have_played(alice, bob, clock):
    assert "Start a league" in alice.page("/play/")
    league = alice.post("leagues/", {"name": "<Office>"}).json()
    for member in (bob, Caller("cleo")):
        member.post("leagues/join/", league)
    bob.win(clock)
    assert "Friends <Office> 1 of 3 has played" in text_of(alice.page("/play/"))


def test_the_days_best_sprint_is_on_its_screen_and_the_best_of_all_under_records(alice, clock):
    sprint(alice, clock, 6, "tens")
    clock.advance(days=1)
    assert "Best today" not in alice.page("/play/")
    sprint(alice, clock, 4, "tens")
    assert "Best today: 4 cards" in alice.page("/play/")
    assert "Best sprint 6 cards" in text_of(alice.page("/statistics/"))
