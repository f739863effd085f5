"""A daily's unsent moves, its clock and its result, when replies come late or not at all."""

from playwright.sync_api import expect

from games.models import Action, GameSession
from tests.boards import solution
from tests.callers import Caller
from tests.stores import wait_for


def one_move_from_winning(person, variant="tens"):
    elsewhere = Caller("alice")
    elsewhere.start(variant)
    *most, last = elsewhere.solution()
    elsewhere.play(*most)
    person.log_in("alice").visit(f"/daily/{variant}/").sees("cleared")
    return last


def test_an_undo_behind_a_win_that_was_still_face_down_does_not_unsay_it(person, server):
    last = one_move_from_winning(person, "tens-out")
    server.gate.clear()
    person.play(last)
    person.page.keyboard.type("u")
    server.gate.set()
    person.sees("You won")
    person.sees("No undos, no hints.")


def test_a_hint_behind_a_win_that_was_still_face_down_does_not_sink_its_batch(person, server):
    last = one_move_from_winning(person, "tens-out")
    server.gate.clear()
    person.press("Hint")
    person.play(last)
    person.page.keyboard.type("h")
    server.gate.set()
    person.sees("You won")


def test_a_slow_reply_does_not_set_the_clock_back(person, server):
    person.page.clock.install()
    person.start().board()
    server.gate.clear()
    person.play("pair 7H 3S")
    wait_for(lambda: server.moves_requests, "the move")
    # The page would look at the day again, and rightly take its clock from that later reply.
    server.looks.clear()
    person.page.clock.set_system_time(person.page.evaluate("Date.now() / 1000") + 600)
    server.gate.set()
    assert "2S" in person.board()
    expect(person.page.get_by_role("timer")).to_contain_text("10:")


def test_the_last_move_is_sent_from_whatever_page_the_player_goes_to(person, server):
    last = one_move_from_winning(person)
    server.fault = "refuse"
    person.play(last)
    person.sees("Not saved yet")
    person.visit("/play/nines/")
    server.fault = None
    wait_for(lambda: GameSession.objects.get().status == "won", "the win")


def test_the_rank_arrives_however_long_the_connection_is_down(person):
    person.page.clock.install()
    person.start()
    person.page.route("**/api/v1/results/*/", lambda route: route.abort())
    with person.page.expect_event("requestfailed"):
        person.resign()
    for _ in range(12):
        person.page.clock.fast_forward(2000)
        person.page.wait_for_timeout(30)
    person.page.unroute("**/api/v1/results/*/")
    person.sees("You would be 1st")


def test_offline_a_game_whose_day_is_over_is_not_resumed(person):
    person.page.clock.install()
    person.start().board()
    person.page.route("**/api/**", lambda route: route.abort())
    person.page.reload()
    expect(person.card("7H")).to_be_visible()
    person.page.clock.fast_forward("12:16:00")
    person.page.reload()
    person.sees("Ranked play needs a connection")


def test_offline_a_game_resumes_from_where_it_was_caught_up_to(person):
    elsewhere = Caller("alice")
    elsewhere.start()
    person.log_in("alice").has_cleared(0)
    expect(person.card("7H")).to_be_visible()
    elsewhere.play(solution()[0])
    person.comes_back().has_cleared(2)
    person.page.route("**/api/**", lambda route: route.abort())
    person.page.reload()
    person.has_cleared(2)


def test_refused_moves_take_no_keys_and_go_once_the_player_is_back(person):
    Caller("alice")
    person.log_in("alice").start().board()
    person.context.clear_cookies(name="sessionid")
    person.play("pair 7H 3S")
    person.sees("Who is playing?")
    person.page.keyboard.type("hu")

    person.new_tab().log_in("alice")
    person.comes_back()
    expect(person.card("2S")).to_be_visible()
    assert list(Action.objects.values_list("move", flat=True)) == ["pair 3S 7H"]
