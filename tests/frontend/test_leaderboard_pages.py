"""Leaderboards, leagues, results and profiles say what is so, and lead somewhere."""

import html
import re

import pytest

from games.models import Challenge, GameSession
from leaderboards.models import Entry
from leaderboards.selectors import paging
from leaderboards.services import leagues
from tests.callers import PASSWORD, Caller, run_jobs
from tests.pages import link_in, text_of

DAY = "/leaderboard/2027-01-01/tens/"


def end_the_day(clock):
    clock.set("2027-01-02T00:15")
    run_jobs()


def refreshed(caller, page):
    """What the page's script asks for."""
    url = html.unescape(re.search('id="live" data-url="(.*?)"', page)[1])
    return caller.page(f"{url}{'&' if '?' in url else '?'}live=1")


def names_in(page):
    return re.findall(r'<th scope="row"><a [^>]*><bdi>(\w+)', page)


@pytest.fixture
def league(alice):
    return f"/leagues/{alice.post('leagues/', {'name': 'Ours'}).json()['id']}/"


@pytest.fixture
def result(alice, clock):
    return f"/results/{alice.resign_after(clock, moves=1, seconds=5).session['id']}/"


@pytest.mark.parametrize("in_league", [False, True])
def test_a_table_left_open_past_midnight_keeps_its_day_and_offers_the_next(
    alice, league, result, clock, in_league
):
    page = alice.page(league if in_league else "/leaderboard/")
    clock.set("2027-01-02T00:05")
    part = refreshed(alice, page)
    assert names_in(part) == ["alice"]
    assert "This day has ended" in part
    assert link_in(part, "Go to today’s leaderboard").endswith("/2027-01-02/tens/")
    assert "<html" not in part


def test_a_results_rank_is_refreshed_and_says_whether_it_is_final(alice, bob, result, clock):
    page = alice.page(result)
    assert "1st of 1 · so far" in text_of(page)
    bob.resign_after(clock, moves=2, seconds=5)
    end_the_day(clock)
    assert "2nd of 2 · final" in text_of(refreshed(alice, page))


def test_a_void_and_a_title_are_shown_wherever_the_day_is(alice, league, result):
    Challenge.objects.filter(variant="tens").update(title="New <year>", void_reason="It <leaked>")
    in_full = [DAY, league, result, f"{result}review/", "/fairness/"]
    in_brief = ["/players/alice/", "/archive/", "/statistics/"]
    pages = {path: alice.page(path) for path in in_full + in_brief}
    assert [path for path in pages if "New &lt;year&gt;" not in pages[path]] == []
    assert [path for path in in_full if "It &lt;leaked&gt;" not in pages[path]] == []
    assert [path for path in in_brief if ">Void<" not in pages[path]] == []
    shared = alice.get(result[1:]).json()["share_text"].splitlines()
    assert shared[:2] == ["Tens, 1 January 2027 (void)", "New <year>"]


def test_rows_show_the_thousandths_that_decide_their_ranks(guest, clock):
    for name, seconds in {"ann": 91.921, "ben": 91.927}.items():
        Caller(name).resign_after(clock, moves=1, seconds=seconds)
    assert "1 ann 2 1:31.921 2 ben 2 1:31.927" in text_of(guest.page(DAY))


def test_a_place_is_told_in_the_players_words(alice, bob, clock):
    last = Caller("carol").resign_after(clock, moves=1, seconds=5)
    alice.win(clock, 30)
    bob.resign_after(clock, moves=2, seconds=5)
    assert "You are 1st. Fastest so far." in text_of(alice.page(DAY))
    assert "You are 2nd. You beat 50% of the other players." in text_of(bob.page(DAY))
    assert "%" not in text_of(last.page(DAY))
    end_the_day(clock)
    assert "You are 1st. Nobody did better." in text_of(alice.page(DAY))


def test_no_page_says_settled(alice, league, result):
    paths = [DAY, league, result, "/fairness/", "/archive/", "/seasons/week/2027-01-01/tens/"]
    assert [path for path in paths if "settled" in Caller("alice").page(path)] == []


def test_one_card_is_not_cards(alice, result):
    for model in (Entry, GameSession):
        model.objects.update(cleared=1)
    assert "Cleared 1 card<" in alice.page(result)
    assert "You cleared 1 card in" in alice.page(f"{result}review/")
    boss = Caller("boss", is_staff=True, is_superuser=True)
    assert "1 card in" in boss.page("/admin/leaderboards/entry/")


def test_a_profile_with_only_guest_days_has_no_empty_table(guest, clock):
    guest.resign_after(clock, moves=1, seconds=5)
    end_the_day(clock)
    guest.sign_up("late")
    page = guest.page("/players/late/")
    assert "Recent results" not in page
    assert "No result is ranked yet" in page


@pytest.mark.parametrize("table", [DAY, "/seasons/week/2027-01-01/tens/"])
def test_previous_page_retraces_next_page(guest, clock, monkeypatch, table):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    for name, seconds in {"ann": 1, "ben": 2, "cat": 2, "dan": 2, "eve": 3}.items():
        Caller(name).resign_after(clock, moves=1, seconds=seconds)
    end_the_day(clock)

    def walk(url, link):
        page = guest.page(url)
        further = link_in(page, link)
        return [(url, names_in(page)), *(walk(further, link) if further else [])]

    last_url = walk(table, "Next page")[-1][0]
    pages = [names for _, names in walk(last_url, "Previous page")]
    assert pages == [["eve"], ["cat", "dan"], ["ann", "ben"]]
    assert names_in(refreshed(guest, guest.page(last_url))) == ["eve"]
    assert guest.client.get(f"{table}?after={10**14}-1").url == table


@pytest.mark.parametrize("typed", ["ZOË", "zoe\u0308", " Zoë"])
def test_a_profile_is_found_however_the_name_is_typed(guest, typed):
    Caller("Zoë")
    assert "<bdi>Zoë</bdi>" in guest.page(f"/players/{typed}/")
    assert guest.get(f"players/{typed}/").json()["player"] == "Zoë"


def test_a_league_or_a_review_opened_logged_out_leads_through_log_in(league, result):
    for path in (league, f"{league}week/2027-01-01/tens/", f"{result}review/"):
        visitor = Caller()
        log_in = visitor.client.get(path).url
        assert visitor.submit(log_in, login="alice", password=PASSWORD).url == path
        assert visitor.client.get(path).status_code == 200


def test_a_guest_opens_their_own_review_without_logging_in(guest, clock):
    result = f"/results/{guest.resign_after(clock, moves=1, seconds=5).session['id']}/"
    assert link_in(guest.page(f"{result}review/"), "The result") == result


def test_a_replay_that_is_not_open_says_when_it_will_be_and_offers_log_in(guest, result):
    reply = guest.client.get(f"{result}replay/")
    assert reply.status_code == 404
    assert "when the day is final" in reply.text
    assert link_in(reply.text, "Log in, if it is yours").endswith(f"?next={result}replay/")


def test_a_league_that_cannot_be_founded_or_joined_says_why_on_its_own_page(
    alice, bob, league, monkeypatch
):
    invitation = bob.post("leagues/", {"name": "His"}).json()["invitation_url"]
    monkeypatch.setattr(leagues, "MOST_LEAGUES", 1)
    founding = alice.submit("/leagues/", name="Another").text
    assert "Leave one first." in founding
    assert 'value="Another"' in founding
    joining = alice.submit(invitation).text
    assert "Leave one first." in joining
    assert link_in(joining, "Your leagues") == "/leagues/"
