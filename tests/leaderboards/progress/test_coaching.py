import random
import re
from datetime import timedelta
from uuid import uuid4

import pytest

from games.engine.moves import parse_move
from games.engine.patterns import deck_with_only, pattern_of, patterns, patterns_among
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS
from games.services.publishing import winnable_seeds
from leaderboards.progress import weaknesses
from tests.boards import solution
from tests.callers import Caller, error_of
from tests.pages import link_in, text_of
from tests.racing import Room

TENS = VARIANTS["tens"]
DRILL = {"variant": "tens", "pattern": "37", "times_ms": [900, 2000, 1100]}


@pytest.fixture(scope="module")
def lines():
    seeds = winnable_seeds(TENS)
    return [[*map(parse_move, solution(deck_from_seed(next(seeds)[0])))] for _ in range(20)]


def took_ms(move, chance, slow_at, pace=1200):
    """Moves vary by about half, as people's do, and now and then the doorbell rings."""
    interruption = 30_000 * (chance.random() < 0.01)
    factor = 1.8 if pattern_of(TENS, move) == slow_at else 1
    return round(pace * factor * chance.lognormvariate(0, 0.45)) + interruption


def weak_patterns(lines, chance, slow_at=None):
    games = []
    for line in lines:
        pace = chance.randrange(800, 2500)
        timed = [(move, took_ms(move, chance, slow_at, pace)) for move in line]
        games.append(weaknesses.sightings(TENS, timed))
    return [finding.pattern for finding in weaknesses.findings(games) if finding.is_weak]


@pytest.mark.storeless
@pytest.mark.parametrize("planted", ["37", "55", "QQQQ"])
def test_a_planted_weakness_is_found(lines, planted):
    found = [weak_patterns(lines, random.Random(n), planted) for n in range(100)]
    assert sum(weak[:1] == [planted] for weak in found) >= 90


@pytest.mark.storeless
def test_none_is_found_in_even_timings(lines):
    assert sum(bool(weak_patterns(lines, random.Random(n))) for n in range(200)) <= 8
    steady = [weaknesses.sightings(TENS, [(move, 900) for move in line]) for line in lines]
    assert not any(finding.is_weak for finding in weaknesses.findings(steady))


@pytest.mark.storeless
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_drills_board_offers_its_pattern_and_nothing_else(variant):
    chance = random.Random(1)
    for pattern in patterns(variant) * 5:
        deck = deck_with_only(variant, pattern, lambda cards: chance.sample(cards, len(cards)))
        board = deck[: variant.piles]
        assert len(set(deck)) == len(deck) == 52
        assert patterns_among(variant, board) == [pattern]
        assert not any(card[0] in variant.single_ranks for card in board)


def race_alone(caller, clock, chance, slow_at):
    Room.open(clock, caller, live=False).do(caller, "start")
    for move in caller.solution():
        slow = 3 if pattern_of(TENS, parse_move(move)) == slow_at else 1
        clock.advance(milliseconds=slow * chance.randrange(800, 1300))
        caller.play(move)


def test_coaching_waits_for_data_offers_a_drill_and_shows_that_it_helped(alice, clock):
    chance = random.Random(2)
    for _ in range(4):
        race_alone(alice, clock, chance, "37")
    assert "It needs 1 more" in text_of(alice.page("/coaching/"))
    race_alone(alice, clock, chance, "37")
    assert "longer to see 3 + 7" in text_of(alice.page("/coaching/"))

    outlook = f"/results/{alice.win(clock)['id']}/outlook/"
    assert link_in(alice.page(outlook), "Try a short drill") == "/coaching/tens/drill/37/"
    assert alice.post("drills/", DRILL | {"id": str(uuid4())}).json()["median_ms"] == 1100
    assert "drill" not in alice.page(outlook)
    assert "will show whether it has helped" in text_of(alice.page("/coaching/"))

    for _ in range(3):
        race_alone(alice, clock, chance, None)
    page = text_of(alice.page("/coaching/"))
    assert "In real games it has gone from +1" in page
    assert "They have cost you nothing" in page
    assert "in the earlier half of these wins" in page
    clock.advance(days=31)
    assert "Too soon to say" in alice.page("/coaching/")


@pytest.mark.parametrize("still_slow_at", [None, "37"])
def test_what_was_drilled_is_judged_by_the_games_since(alice, clock, still_slow_at):
    chance = random.Random(2)
    for _ in range(6):
        race_alone(alice, clock, chance, "37")
    alice.post("drills/", DRILL | {"id": str(uuid4())})
    clock.advance(days=1)
    for _ in range(3):
        race_alone(alice, clock, chance, still_slow_at)
    page = text_of(alice.page("/coaching/"))
    since = re.search(r"has gone from \S+ to (\S+)", page)[1]
    assert re.search(r"3 \+ 7 [\d.]+ s (\S+)", page)[1] == since
    assert re.findall(r"You take (\S+) longer", page) == ([since[1:]] if still_slow_at else [])
    outlook = alice.page(
        f"/results/{alice.resign_after(clock, moves=0, seconds=1).session['id']}/outlook/"
    )
    assert ("Try a short drill" in outlook) == bool(still_slow_at)


def test_undos_and_hints_are_priced_by_the_game(alice, clock):
    for actions in (["hint", "hint"], ["hint"], ["undo"], [], []):
        Room.open(clock, alice, live=False).do(alice, "start")
        alice.play(*alice.solution()[:2], *actions, "resign")
    assert "undos add 1.0 s to your score, and hints 9.0 s" in text_of(alice.page("/coaching/"))


def test_a_drill_counts_once_and_only_for_a_real_pattern(alice):
    drill = DRILL | {"id": str(uuid4())}
    assert [alice.post("drills/", drill).status_code for _ in range(2)] == [201, 200]
    assert error_of(Caller().post("drills/", drill)) == (409, "someone_elses_game")
    assert error_of(alice.post("drills/", drill | {"pattern": "38"})) == (400, "invalid")
    assert alice.post("drills/", DRILL | {"id": str(uuid4()), "pattern": "a9"}).status_code == 201
    assert alice.client.get("/coaching/tens/drill/38/").status_code == 404


def test_the_trend_reaches_further_back_than_the_games_that_are_read(alice, clock, monkeypatch):
    monkeypatch.setattr("leaderboards.progress.selectors.coaching.MOST_GAMES", 2)
    chance = random.Random(3)
    for _ in range(8):
        race_alone(alice, clock, chance, None)
    assert "in the earlier half of these wins" in text_of(alice.page("/coaching/"))


def test_a_drill_that_is_sent_late_keeps_its_time_and_its_owner(alice, bob, clock):
    drill = {"id": str(uuid4()), "variant": "tens", "pattern": "37", "times_ms": [900]}
    drill |= {"owner": str(alice.player.pk), "age_ms": 86_400_000}
    assert bob.post("drills/", drill).json()["code"] == "someone_elses_game"
    assert alice.post("drills/", drill).status_code == 201
    assert alice.player.drills.get().at == clock.now - timedelta(days=1)
