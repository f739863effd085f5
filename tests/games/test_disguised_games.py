import html
import re
import subprocess
from datetime import timedelta

import pytest

from games.engine.variants import VARIANTS
from games.models import Challenge, GameSession
from games.services import publishing
from tests.boards import DECK
from tests.callers import run_jobs
from tests.organising import tens
from tests.pages import link_in
from tests.racing import Room


@pytest.fixture
def disguised(daily):
    Challenge.objects.update(disguised=True)


def test_the_choice_is_for_dailies_that_have_not_opened(alice, daily, clock):
    tomorrow, later = (daily.date + timedelta(days=ahead) for ahead in (1, 2))
    publishing.publish(daily.rules, [tomorrow])
    tens("site", "--disguise", "on")
    publishing.publish(daily.rules, [later])
    flags = Challenge.objects.order_by("date").values_list("disguised", flat=True)
    assert list(flags.all()) == [False, True, True]
    assert alice.start()["board"] == list(DECK[:13])

    clock.advance(days=1)
    tens("site", "--disguise", "off")
    assert list(flags.all()) == [False, True, False]


def test_each_player_has_their_own_cards_for_good(disguised, alice, guest, clock):
    first, own = guest.start(), alice.start()
    assert first["board"] != own["board"]
    assert alice.start()["board"] == own["board"]
    guest.sign_up("newcomer")
    assert guest.start()["board"] == first["board"]
    assert guest.win(clock)["status"] == "won"


def test_replays_reviews_and_ghosts_follow_the_disguise(disguised, alice, bob, clock):
    game = alice.win(clock)
    bob.win(clock, seconds=90)
    assert alice.get(f"results/{game['id']}/replay/").json()["dealt"] == game["dealt"]
    review = alice.get(f"results/{game['id']}/review/").json()
    assert [move["move"] for move in review["moves"]] == game["line"]
    assert review["moves"][0]["median_ms"]
    leader = bob.get("challenges/2027-01-01/tens/ghosts/").json()["results"][0]
    assert leader["pace"][-1] == {"at_ms": 60_000, "cleared": 52}


@pytest.mark.storeless
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_fairness_pages_shell_lines_give_the_deck(alice, daily, clock, variant):
    publishing.todays_challenge(VARIANTS[variant], clock.now)
    Challenge.objects.update(disguised=True)
    game = alice.win(clock, variant=variant)
    proof = link_in(alice.page(f"/fairness/2027-01-01/{variant}/"), "Check yours")
    assert Challenge.objects.get(variant=variant).seed not in alice.page(proof)
    clock.advance(days=1)
    run_jobs()
    script = html.unescape(re.search(r'"deck-command">(.*?)</pre>', alice.page(proof), re.S)[1])
    printed = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True)
    assert tuple(printed.stdout.split()) == GameSession.objects.get(pk=game["id"]).deck


def test_a_live_race_has_one_identical_deal(alice, bob, clock):
    tens("site", "--disguise", "on")
    Room.running(clock, alice, bob)
    assert alice.session["board"] == bob.session["board"]
    assert alice.session["disguise"] is None
