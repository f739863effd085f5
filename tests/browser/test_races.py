"""Races in a browser. This server has no front door, so each stream is one event a second."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from accounts.services import players
from games.engine.seeds import deck_from_seed
from games.models import GameSession
from games.races.models import Race, Racer
from tests.boards import solution
from tests.browser import layout
from tests.browser.driver import DESKTOP, PHONE
from tests.browser.test_accessibility import faults
from tests.callers import Caller
from tests.racing import Room
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def racing(person, clock, *rivals):
    """The person follows a link into a room, and the rivals start it."""
    room = Room.open(clock, *rivals)
    person.visit(f"/races/{room.id}/").sees(f"{len(rivals) + 1} racers are here")
    room.begin(*rivals)
    expect(person.page.locator("#rivals li")).to_have_count(len(rivals))
    return room, solution(deck_from_seed(room.stored.seed))


def newest_solution(games):
    """Once so many games have begun. In a challenge, each has its own cards."""
    wait_for(lambda: GameSession.objects.count() == games, "the game")
    return solution(GameSession.objects.latest("started_at").deck)


def rival(person, name):
    return person.page.locator("#rivals li", has_text=name).locator("b")


def test_someone_alone_is_told_so_and_offered_a_recording(phone, clock):
    Caller("earlier").win(clock)
    phone.visit("/races/").press(phone.link("Quick race"))
    phone.sees("Nobody else is waiting")
    phone.press("Race a recording")
    phone.sees("This is the recording of a real game")
    clock.advance(seconds=25)
    expect(rival(phone, "Recording of earlier")).not_to_have_text("0")


def test_an_empty_site_offers_a_challenge_which_a_friend_answers(person, phone, clock):
    person.visit("/races/tens/new/quick/").sees("There is no recording to race yet")
    person.press(person.link("Play a challenge"))
    person.press("Start")
    race = Race.objects.get(kind="challenge")
    person.play(*newest_solution(1)[:3])
    person.resign()
    person.sees("Now send it to a friend")
    person.press("Send the challenge")
    link = person.page.locator("#share-text").input_value().split()[-1]
    person.visit("/privacy/")

    phone.visit(link).sees("Beat their time")
    phone.press("Start")
    expect(phone.page.locator("#rivals b")).to_have_text("Out")
    phone.play(*newest_solution(2)[:8])
    phone.resign()
    phone.sees("You are 1st of 2 so far")
    wait_for(lambda: not race.racers.filter(pace__isnull=True), "the screening")
    person.visit("/").sees("you are 2nd of 2")


def test_a_reload_or_a_sleep_comes_back_to_the_same_game_and_true_progress(phone, alice, clock):
    _, moves = racing(phone, clock, alice)
    phone.play(*moves[:2])
    before = phone.board()
    phone.page.reload()
    expect(rival(phone, "alice")).to_have_text("0")
    assert phone.board() == before

    asked = []
    phone.page.evaluate(SET_HIDDEN, True)
    phone.page.wait_for_timeout(500)
    phone.page.on("request", lambda request: asked.append(request.url))
    alice.play(*moves[:6])
    clock.advance(seconds=20)
    phone.page.wait_for_timeout(2500)
    assert asked == []
    phone.page.evaluate(SET_HIDDEN, False)
    expect(rival(phone, "alice")).to_have_text(str(alice.session["cleared"]))
    phone.sees("Gone")
    assert phone.board() == before


def test_a_page_polls_where_a_proxy_swallows_the_stream(person, alice, clock):
    person.page.route("**/events/", lambda route: None)
    room, _ = racing(person, clock, alice)
    room.finish(alice)
    expect(person.page.locator(".announcements")).to_contain_text("alice has finished.")


def test_moves_made_while_the_server_is_away_outlast_a_reload(person, server, alice, clock):
    room, moves = racing(person, clock, alice)
    server.fault = "refuse"
    person.play(moves[0])
    person.resign()
    person.sees("Not saved yet")
    person.visit("/privacy/")
    server.fault = None
    wait_for(lambda: room.seen_by(alice)["racers"][1]["state"] == "ended", "the moves")


def test_a_hidden_tab_steps_out_of_a_quick_race_and_back_in(person):
    person.visit("/races/tens/new/quick/").sees("Nobody else is waiting")
    person.page.evaluate(SET_HIDDEN, True)
    wait_for(lambda: not Racer.objects.exists(), "the seat to be given up")
    person.page.evaluate(SET_HIDDEN, False)
    wait_for(Racer.objects.exists, "the seat to be taken again")


def test_the_host_removes_someone_and_a_latecomer_watches(new_person, alice, clock):
    host, pest, late = new_person(), new_person(), new_person(PHONE)
    host.visit("/races/tens/new/room/").sees("Send the link, or let them scan the code")
    host.waits_until("document.querySelector('#qr').naturalWidth")
    pest.visit(host.page.url)
    host.press("Remove")
    pest.sees("The host has removed you")

    room = Room(clock, {"id": Race.objects.get().id})
    room.do(alice, "join")
    host.button("Start").dblclick()
    host.sees("Get ready")
    clock.advance(seconds=5)
    room.do(alice, "start")
    late.visit(host.page.url).sees("You are watching")
    alice.play(alice.solution()[0])
    late.sees(f"{alice.session['cleared']} so far")
    late.press("Join the next race")
    late.sees("Waiting for the others")


def test_nine_rivals_neither_cover_the_board_nor_move_it(phone, clock):
    rivals = [Caller(f"a-rather-long-name-{number}") for number in range(9)]
    room, _ = racing(phone, clock, *rivals)
    piles = "[...document.querySelectorAll('.pile')].map(pile => pile.getBoundingClientRect().y)"
    before = phone.page.evaluate(piles)
    room.finish(rivals[0])
    rivals[1].play("resign")
    expect(rival(phone, "name-1")).to_have_text("Out")
    clock.advance(seconds=10)
    phone.sees("Gone")
    assert phone.page.evaluate(piles) == before
    for width, height in layout.PHONES:
        phone.page.set_viewport_size({"width": width, "height": height})
        assert phone.page.evaluate(layout.FAULTS) == [], (width, height)


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", DESKTOP)])
def test_no_page_of_a_race_breaks_wcag(new_person, alice, bob, clock, theme, device):
    over = Room.running(clock, alice, bob, rated=True).finish(alice, bob).settle()
    person = new_person(device, color_scheme=theme).log_in("bob")
    pages = ["/races/", "/races/ladder/", f"/races/{over.id}/result/", "/players/alice/"]
    found = [fault for path in pages for fault in faults(person.visit(path))]
    person.visit(f"/races/{over.id}/").sees("Your provisional rating")
    found += faults(person)
    person.visit("/races/tens/new/room/").sees("Send the link")
    found += faults(person)
    racing(person, clock, alice)
    assert found + faults(person) == []


def test_someone_whose_quick_race_began_without_them_waits_for_the_next(person, alice, bob, clock):
    person.visit("/races/tens/new/quick/").sees("Nobody else is waiting")
    missed = person.page.url
    person.page.evaluate(SET_HIDDEN, True)
    wait_for(lambda: not Racer.objects.exists(), "the seat to be given up")
    Room.running(clock, alice, bob, quick=True)
    person.page.evaluate(SET_HIDDEN, False)
    expect(person.page).not_to_have_url(missed)
    assert Race.objects.count() == 2
    person.page.reload()
    person.sees("Nobody else is waiting")
    person.visit(missed).sees("You are watching")


def test_back_a_reload_and_leaving_never_seat_a_racer_in_the_rematch(person, alice, bob, clock):
    first = Room.running(clock, alice, bob, rated=True).finish(alice, bob).settle()
    person.log_in("bob").visit(f"/races/{first.id}/").sees("You came 2nd of 2")
    assert "You won" not in person.page.locator("#result").aria_snapshot()
    person.press(person.link("Details"))
    person.sees("Who led when")
    second = first.rematch(alice)

    def has_result_and_offer():
        person.sees("You came 2nd of 2")
        person.sees("Join the rematch")
        assert list(second.column("state")) == ["alice"]

    person.page.go_back()
    has_result_and_offer()
    person.page.reload()
    has_result_and_offer()
    person.press("Join the rematch")
    person.sees("2 racers are here")
    person.submit("Leave")
    person.page.go_back()
    has_result_and_offer()


def test_a_link_seats_a_friend_once_and_back_after_leaving_does_not(person, alice, clock):
    room = Room.open(clock, alice)
    person.visit(f"/races/{room.id}/").sees("2 racers are here")
    person.submit("Leave")
    person.page.go_back()
    person.sees("You are not in this race")
    assert list(room.column("state")) == ["alice"]
    person.press("Take a seat")
    person.sees("2 racers are here")


def test_someone_whose_rival_has_left_is_told_and_offered_another(person, alice, bob, clock):
    person.page.clock.install()
    Room.open(clock, bob, quick=True)
    played = Room.open(clock, alice, quick=True).begin(alice, bob).finish(alice, bob)
    person.log_in("bob").visit(f"/races/{played.id}/").press("Rematch")
    person.sees("Waiting for the others")
    person.page.clock.fast_forward(16_000)
    person.sees("They may have gone")
    person.press("Find another rival")
    person.sees("Nobody else is waiting")

    Room.open(clock, alice, quick=True).do(alice, "leave")
    person.sees("There is nobody left to race")
    person.press("Find another rival")
    person.sees("Nobody else is waiting")


def test_the_verdict_is_true_when_nobody_won_or_the_winner_is_erased(person, alice, bob, clock):
    lost = Room.running(clock, bob, alice)
    for racer in (bob, alice):
        racer.play("resign")
    person.log_in("bob").visit(f"/races/{lost.id}/").sees("Nobody won this race")
    won = Room.running(clock, alice, bob).finish(alice, bob).settle()
    players.erase(alice.player)
    person.visit(f"/races/{won.id}/").sees("You came 2nd of 2")


def test_a_reload_in_the_countdown_keeps_the_seat_and_closing_the_tab_leaves(
    new_person, clock, monkeypatch
):
    # Or it could run out on a busy machine.
    monkeypatch.setattr("games.races.services.seating.COUNTDOWN", timedelta(minutes=2))
    host, friend = new_person(), new_person()
    host.visit("/races/tens/new/room/").sees("Send the link")
    friend.visit(host.page.url)
    host.sees("2 racers are here")
    host.press("Start")
    friend.sees("Get ready")
    revision = Race.objects.get().revision
    friend.page.reload()
    friend.sees("The race is about to start")
    wait_for(lambda: Race.objects.get().revision >= revision + 2, "stepping out and back in")
    assert Racer.objects.filter(stepped_out=False).count() == 2

    friend.page.close(run_before_unload=True)
    host.sees("away")
    clock.advance(minutes=2)
    host.sees("Send the link")
    assert (Racer.objects.count(), GameSession.objects.count()) == (1, 0)
