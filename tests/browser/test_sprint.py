import re

import pytest
from playwright.sync_api import expect

from games.engine.cards import VALUE
from games.models import GameSession
from tests.browser.driver import PHONE
from tests.callers import Caller
from tests.sprinting import next_move, sprint
from tests.stores import wait_for

pytestmark = pytest.mark.storeless


def running():
    return GameSession.objects.get(finished_at=None)


def moves_left():
    game, moves = running().game, []
    while not game.position.won:
        moves.append(game.hint())
        game = game.play(moves[-1])
    return [str(move) for move in moves]


def play_slowly(person, clock, moves):
    """By the server's clock, so that the referee sees a person."""
    for place, move in enumerate(moves):
        version = running().version
        clock.advance(milliseconds=300 + 200 * (place % 3))
        person.play(move)
        wait_for(lambda version=version: running().version > version, move)


def test_a_guest_sprints_on_a_phone_through_a_reload_and_a_restart_and_signs_up(
    phone, server, clock
):
    phone.start("/sprint/")
    *earlier, winning = moves_left()
    play_slowly(phone, clock, earlier)
    phone.board()
    server.gate.clear()
    phone.play(winning)
    # Laid out before the server has answered.
    phone.sees("Sprint, deal 2")
    phone.has_cleared(52)
    expect(phone.button("Face-down")).to_have_count(13)
    server.gate.set()
    assert phone.board() == list(running().game.position.board)

    first, second, *_ = moves_left()
    play_slowly(phone, clock, [first])
    phone.page.reload()
    phone.has_cleared(running().cleared)
    server.stop()
    phone.play(second)
    phone.sees("Reconnecting")
    server.start()
    wait_for(lambda: running().line == f"{first},{second}", "the move")

    cleared = running().cleared
    clock.set(f"{running().started_at:%F %T}")
    clock.advance(seconds=172)
    phone.comes_back()
    expect(phone.page.locator(".game[data-ending]")).to_be_visible()
    phone.sees("You would be 1st of 1 today")
    expect(phone.page.locator(".figure")).to_have_text(str(cleared))
    assert GameSession.objects.get().score_ms == 180_000

    phone.press(phone.page.locator("#result").get_by_role("link", name="Sign up"))
    phone.sign_up("gus", path=None)
    expect(phone.page.locator("tr.me")).to_have_text(re.compile(rf"1\s+gus\s+{cleared}"))

    phone.press(phone.link(str(cleared)))
    expect(phone.page.locator("#scrubber")).not_to_have_attribute("max", "0")
    phone.page.locator("#scrubber").press("End")
    phone.has_cleared(cleared)
    assert phone.board() == list(GameSession.objects.get().game.position.board)


def test_again_is_one_key_and_the_pace_is_against_the_best(person, clock):
    sprint(Caller("ann"), clock, 2)
    person.log_in("ann").visit("/sprint/elevens/").sees("You are 1st of 1 today")
    person.page.keyboard.press("n")
    person.sees("Sprint, deal 1")
    person.sees("2 behind your best")
    while running().cleared <= 2:
        play_slowly(person, clock, [next_move(running().id)])
    person.sees("Past your best of 2")

    cut_short = running()
    person.page.keyboard.press("n")
    person.has_cleared(0)
    assert running() != cut_short
    other = person.new_tab().visit("/sprint/elevens/")
    other.sees("Sprint, deal 1")
    assert other.board() == person.board()
    other.resign()
    other.sees(f"Your best is {cut_short.cleared}.")
    person.comes_back().sees("You stopped")


def test_a_return_while_an_older_look_is_on_its_way_is_not_dropped(person):
    person.start("/sprint/")
    other = person.new_tab().visit("/sprint/")
    other.sees("Sprint, deal 1")
    held = []
    person.page.route("**/me/sprint/**", lambda route: held.append((route, route.fetch())), times=1)
    person.comes_back()
    wait_for(lambda: person.page.title() and held, "the look")
    other.resign()
    other.sees("You stopped")
    person.comes_back()
    [(route, older)] = held
    route.fulfill(response=older)
    person.sees("You stopped")


def test_offline_it_is_unranked_practice(new_person, server):
    person = new_person(PHONE, service_workers="allow").visit("/")
    person.waits_for_offline_copy()
    server.stop()
    person.visit("/sprint/thirteens/").sees("unranked practice")
    person.press("Start")
    person.sees("Unranked, deal 1")
    while person.page.get_by_text("Unranked, deal 2").count() == 0:
        cards = [card for card in person.board() if card]
        pairs = [a[0] + b[0] for a in cards for b in cards if VALUE[a] + VALUE[b] == 13]
        person.page.keyboard.type([*pairs, "K"][0])
    person.has_cleared(52)
    person.resign()
    person.sees("so it is unranked")
    assert not GameSession.objects.exists()
