import pytest
from playwright.sync_api import expect

from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.engine.solver import solve
from games.engine.variants import VARIANTS
from games.models import GameSession
from games.tasks import settle_challenges
from tests.boards import DECK, deck_starting, first_seed, solution
from tests.browser.driver import LAN_HOST, deal_link
from tests.callers import Caller
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
# Won at Tens Out by removing one 10.
QUICK_WIN = deal_link(deck_starting("TC JC JD JH JS QC QD QH QS KC KD KH KS"), "tens-out")


def saved_deck(person, variant):
    saved = f"JSON.parse(localStorage['tens:1:guest:practice:{variant}']).deck"
    return tuple(person.page.evaluate(saved))


def counted(count):
    wait_for(lambda: GameSession.objects.count() >= count, f"{count} uploads")
    return list(
        GameSession.objects.order_by("started_at").values_list("player__username", "status")
    )


def test_deals_are_winnable_unless_a_true_shuffle_is_asked_for(person):
    def next_deal_is_winnable():
        person.press("Deal")
        person.press("New deal")
        return solve(deal(VARIANTS["tens-out"], saved_deck(person, "tens-out"))).end.won

    person.visit("/play/tens-out/")
    assert all(next_deal_is_winnable() for _ in range(3))
    person.press("Deal")
    person.page.get_by_label("True shuffle").check()
    person.page.keyboard.press("Escape")
    assert not all(next_deal_is_winnable() for _ in range(5))


def test_pausing_hides_the_cards_stops_the_clock_and_outlasts_a_reload(person):
    person.page.clock.install()
    person.visit(deal_link()).play("pair 7H 3S")
    board = person.board()
    person.page.clock.fast_forward("10:00")
    person.press("Pause")
    person.page.clock.fast_forward("30:00")
    person.page.reload()
    expect(person.page.locator('.pile .card:not([data-suit=""])')).to_have_count(0)

    person.press("Resume")
    assert person.board() == board
    expect(person.page.get_by_role("timer")).to_contain_text("10:")


def test_opening_a_link_keeps_the_game_in_progress(person):
    board = person.visit("/play/tens/").board()
    assert person.visit(deal_link()).board() == list(DECK[:13])
    assert person.visit(deal_link()[:-3]).board() == board
    person.sees("That deal link is incomplete")


def test_a_lost_shuffle_says_that_it_could_not_be_won(person):
    deck = deck_from_seed(first_seed("thirteens", winnable=False))
    person.visit(deal_link(deck, "thirteens")).play(*solution(deck, "thirteens"))
    person.sees("This deal could not be won.")
    expect(person.button("Undo to there")).to_be_hidden()


def test_the_lesson_takes_six_moves(phone):
    phone.visit("/").press(phone.link("Learn in 20 s"))
    phone.play("park KS")
    phone.sees("wait until all four")
    phone.play("pair 7H 3S", "pair 5H 5C", "park KS", "park KD", "park KC", "park KH")
    phone.press(phone.link("Today’s deal"))
    expect(phone.link("Rules")).to_be_visible()
    assert not GameSession.objects.exists()


def test_a_settled_daily_is_played_from_the_archive_unranked(person, clock):
    clock.set("2027-01-02T00:05")
    expect(person.visit("/archive/").link("Play 1 January")).to_have_count(0)
    clock.set("2027-01-02T00:15")
    settle_challenges()
    person.visit("/archive/").press(person.link("Play 1 January"))
    person.sees("Friday 1 January, unranked")
    assert person.board() == list(DECK[:13])


def test_a_deal_won_restarted_and_won_again_is_two_games_and_two_wins(person):
    person.visit(QUICK_WIN).play("single TC")
    person.press("Restart")
    person.play("single TC")
    assert counted(2) == [(None, "won")] * 2
    person.visit("/statistics/tens-out/?mode=practice").sees("You won 2 of 2 games")


def test_an_upload_whose_reply_is_lost_is_counted_once(person, server):
    server.fault = "lose"
    person.visit(QUICK_WIN).play("single TC")
    counted(1)
    server.fault = None
    person.visit("/play/")
    person.waits_until("!JSON.stringify(localStorage).includes('upload')")
    assert counted(1) == [(None, "won")]


def test_players_who_share_a_device_keep_their_games_apart(person, server):
    Caller("alice"), Caller("bob")
    server.fault = "refuse"
    person.log_in("alice").visit(QUICK_WIN).play("single TC")
    alices_board = person.visit("/play/tens/").board()
    person.log_out()
    server.fault = None

    assert person.visit("/play/tens/").board() != alices_board
    person.resign()
    assert counted(1) == [(None, "ended")]
    assert person.log_in("bob").visit("/play/tens/").board() != alices_board
    person.visit("/statistics/tens-out/?mode=practice").sees("No Tens Out practice yet")
    assert counted(1) == [("bob", "ended")]

    person.log_out()
    assert person.log_in("alice").visit("/play/tens/").board() == alices_board
    assert sorted(counted(2)) == [("alice", "won"), ("bob", "ended")]


def test_over_plain_http_play_works_and_share_is_text_to_select(new_person, server):
    lan = f"http://{LAN_HOST}:{server.port}"
    person = new_person(base_url=lan, service_workers="allow").start()
    assert person.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    person.play("pair 7H 3S")
    assert "2S" in person.board()

    person.visit(QUICK_WIN).play("single TC")
    person.press("Share this deal")
    expect(person.page.get_by_role("textbox")).to_have_value(lan + QUICK_WIN)
    person.sees("Select the text and copy it.")
    assert (None, "won") in counted(2)
