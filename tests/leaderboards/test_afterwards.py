"""Ghosts, shared results, reviews, replays and the proof of a deal."""

import html
import re
import subprocess
from io import BytesIO

import pytest
from PIL import Image

from tests.boards import DECK, solution
from tests.callers import TODAYS_TENS, Caller, run_jobs


def timed(caller, clock, *moves_and_seconds):
    caller.start()
    for move, seconds in moves_and_seconds:
        clock.advance(seconds=seconds)
        caller.play(move)
    return f"results/{caller.session['id']}/"


def test_ghosts_are_the_leader_the_median_and_league_mates(alice, bob, clock):
    bob.post("leagues/join/", alice.post("leagues/", {"name": "Ours"}).json())
    Caller("quick").win(clock, 20)
    Caller("usual").win(clock, 40)
    timed(bob, clock, ("pair 7H 3S", 2), ("undo", 1), ("pair 5H 5C", 1), ("resign", 1))

    ghosts = alice.get(f"{TODAYS_TENS}ghosts/").json()["results"]
    assert [(g["kind"], g["player"]) for g in ghosts] == [
        ("leader", "quick"),
        ("median", "usual"),
        ("mate", "bob"),
    ]
    assert set(ghosts[2]) == {"kind", "player", "won", "score_ms", "pace"}
    assert [tuple(point.values()) for point in ghosts[2]["pace"]] == [
        (0, 0),
        (2000, 2),
        (8000, 0),
        (9000, 2),
    ]


def test_a_shared_result_shows_pace_and_no_card(alice, guest, clock):
    moves = [(move, 30 if place == 0 else 1) for place, move in enumerate(solution())]
    route = timed(alice, clock, *moves)
    assert guest.get(route).json()["share_text"].splitlines() == [
        "Tens, 1 January 2027",
        "Won in 1:03.00",
        "🟧🟩🟩🟩🟩🟩🟩🟩",
        f"http://testserver/{route}",
    ]
    page = guest.page(f"/{route}")
    assert '<meta property="og:title" content="alice: Won in 1:03.00">' in page
    picture = guest.client.get(re.search('og:image" content="(.*?)"', page)[1])
    assert Image.open(BytesIO(picture.content)).size == (1200, 630)


def test_a_resigned_games_strip_stops_where_it_did(guest, clock):
    route = timed(guest, clock, *[(move, 1) for move in [*solution()[:4], "resign"]])
    assert guest.get(route).json()["strip"] == ["quick"] + ["unreached"] * 7


def test_a_review_has_medians_stalls_and_early_parks(alice, bob, clock):
    timed(bob, clock, ("pair 7H 3S", 1), ("resign", 1))
    timed(Caller("carol"), clock, ("pair 7H 3S", 3), ("pair 5H 5C", 4), ("resign", 1))
    moves = [("pair 7H 3S", 20), ("park KD", 2), ("undo", 9), ("pair 5H 5C", 1), ("resign", 5)]
    route = timed(alice, clock, *moves)

    review = alice.get(f"{route}review/").json()
    assert [tuple(move.values()) for move in review["moves"]] == [
        ("pair 3S 7H", 20_000, 3_000),
        ("pair 5C 5H", 12_000, 8_000),
    ]
    assert [(stall["took_ms"], stall["move"]) for stall in review["stalls"]] == [
        (20_000, "pair 3S 7H"),
        (12_000, "pair 5C 5H"),
    ]
    assert (review["ending"]["took_ms"], review["ending"]["move"]) == (5_000, "pair 2S 8D")
    assert review["stalls"][0]["board"] == list(DECK[:13])
    assert [(park["at_ms"], park["move"]) for park in review["early_parks"]] == [
        (22_000, "park KD")
    ]
    assert "The 3 of spades and 7 of hearts made a pair." in alice.page(f"/{route}review/")
    assert bob.get(f"{route}review/").status_code == 404


def test_a_replay_is_ones_own_at_once_and_everyones_when_settled(alice, bob, clock):
    route = timed(alice, clock, ("pair 7H 3S", 1), ("undo", 1)) + "replay/"
    assert alice.get(route).status_code == 404
    alice.play("resign")
    replay = alice.get(route).json()
    assert replay["dealt"] == list(DECK[:15])
    assert replay["actions"][1] == {"move": "undo", "at_ms": 2000}

    clock.set("2027-01-02T00:14")
    run_jobs()
    assert bob.get(route).status_code == bob.client.get(f"/{route}").status_code == 404
    clock.set("2027-01-02T00:15")
    run_jobs()
    assert bob.get(route).json() == replay


@pytest.mark.storeless
def test_the_shell_lines_rebuild_the_deck_and_the_commitment(guest, daily, clock):
    clock.set("2027-01-02T00:15")
    run_jobs()
    page = guest.page("/fairness/2027-01-01/tens/")

    def output(name):
        command = html.unescape(re.search(f'<pre id="{name}-command">(.*?)</pre>', page)[1])
        return subprocess.check_output(["sh", "-c", command], text=True).split()

    assert (output("deck"), output("commitment")[0]) == (list(DECK), daily.commitment)


def test_the_review_marks_three_stalls_though_more_moves_tie(alice, clock):
    game = alice.start()
    for move in alice.solution():
        clock.advance(seconds=2)
        alice.play(move)
    chart = alice.client.get(f"/results/{game['id']}/review/").context["chart"]
    assert sum(bar.datum.marked for bar in chart.bars) == 3
