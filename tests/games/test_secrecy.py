"""No undealt card, and no seed of an unsettled day, leaves the server."""

import logging
import re

import pytest

from games.models import Challenge
from games.services import publishing
from tests.boards import DECK, SEED, first_seed
from tests.callers import TODAYS_TENS, Caller, error_of

CARD = re.compile(r"(?<![\w.#%/+-])[A2-9TJQK][CDHS](?![\w.-])")
PAGES = [
    "/",
    "/daily/tens/",
    "/leaderboard/",
    "/leaderboard/2027-01-01/tens/",
    "/archive/",
    "/statistics/",
]


def everything_readable(caller):
    routes = ["challenges/today/", TODAYS_TENS, f"{TODAYS_TENS}leaderboard/", "me/daily/tens/"]
    routes += ["me/export/", f"sessions/{caller.session['id']}/", f"{TODAYS_TENS}ghosts/"]
    results = [f"results/{caller.session['id']}/{part}" for part in ("", "replay/", "review/")]
    pages = [*PAGES, "/fairness/2027-01-01/tens/", *(f"/{result}" for result in results)]
    return "\n".join([caller.get(r).text for r in routes + results] + [*map(caller.page, pages)])


@pytest.mark.parametrize("moment", ["2027-01-01T12:01", "2027-01-02T00:05"])
def test_resigning_at_once_shows_only_the_first_thirteen_cards(alice, clock, caplog, moment):
    caplog.set_level(logging.DEBUG)
    alice.start()
    replies = alice.send("hint", "resign").text + alice.send("undo", version=9).text
    clock.set(moment)

    text = replies + everything_readable(alice) + caplog.text
    assert set(CARD.findall(text)) == set(DECK[:13])
    assert "?deal=" not in text
    assert not any(seed in text for seed in Challenge.objects.values_list("seed", flat=True))


def test_the_board_is_hidden_until_start(guest):
    text = guest.page("/") + guest.get("me/daily/tens/").text
    assert (CARD.findall(text), SEED in text) == ([], False)


def test_tomorrows_challenge_does_not_exist_for_players(alice, daily):
    publishing.publish(daily.rules, [daily.date.replace(day=2)])
    for route in ("challenges/2027-01-02/tens/", "challenges/2027-01-02/tens/leaderboard/"):
        assert error_of(alice.get(route)) == (404, "not_found")
    assert alice.client.get("/leaderboard/2027-01-02/tens/").status_code == 404
    assert alice.start(daily=True, date="2027-01-02")["date"] == "2027-01-01"


def test_a_batch_cannot_guess_at_the_next_card(alice):
    """The 2 of spades comes next, and the 2 of clubs almost last."""
    alice.start()
    right, wrong = (alice.send("pair 7H 3S", f"pair 8D {guess}") for guess in ("2S", "2C"))
    assert error_of(right) == error_of(wrong) == (422, "illegal_move")
    assert right.text.replace("spades", "clubs") == wrong.text


def test_a_sweep_cannot_take_cards_that_were_not_seen(alice, daily):
    variant = "tens-out-clear"
    seed = first_seed(variant, winnable=True)
    Challenge.objects.create(date=daily.date, variant=variant, seed=seed, difficulty=1)
    alice.start(variant)
    moves = alice.solution()
    sweep = moves.index("sweep")

    too_soon = alice.send(moves[0], "sweep")
    alice.play(*moves[: sweep - 1])
    assert alice.send(moves[sweep - 1], "sweep").json() == too_soon.json()
    assert alice.play(moves[sweep - 1], "sweep")["version"] == sweep + 1


def test_staff_see_the_challenge_but_not_its_seed(daily):
    staff = Caller("boss", is_staff=True, is_superuser=True)
    assert "Jan. 1, 2027" in staff.page("/admin/games/challenge/")
    page = staff.page(f"/admin/games/challenge/{daily.pk}/change/")
    assert (daily.commitment in page, SEED in page) == (True, False)


@pytest.mark.parametrize("query", ["seed__startswith=4e", "seed__gt=4", "_to_field=seed"])
def test_staff_cannot_feel_for_the_seed_with_filters(daily, query):
    staff = Caller("boss", is_staff=True, is_superuser=True)
    assert staff.client.get(f"/admin/games/challenge/?{query}").status_code == 400
