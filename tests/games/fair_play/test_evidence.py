"""The sign of a timer, and the page on which a moderator weighs a marked result."""

import random
from itertools import count, islice

import pytest

from benchmarks.pacing import BOTS, PEOPLE, share_marked
from games.engine.seeds import deck_from_seed
from games.engine.sieve import can_be_won
from games.engine.variants import HEADLINE
from games.fair_play.models import Sign
from games.fair_play.selectors import queue
from games.models import Challenge, GameSession
from leaderboards.roles import MODERATORS
from leaderboards.tasks import check_pacing
from tests.callers import staff
from tests.pages import text_of


@pytest.mark.storeless
@pytest.mark.parametrize("name", PEOPLE | BOTS)
def test_simulated_timers_are_marked_and_simulated_people_seldom(name):
    share = share_marked((PEOPLE | BOTS)[name], HEADLINE, games=5, players=40)
    assert share >= 0.75 if name in BOTS else share <= 0.15


def win_as(player, caller, clock, chance):
    caller.start()
    while caller.session["status"] != "won":
        position = GameSession.objects.get(pk=caller.session["id"]).game.position
        move, took_ms = player(position, chance)
        clock.advance(milliseconds=round(took_ms))
        caller.play(str(move))


def test_a_timer_is_marked_once_and_stays_ranked_and_one_page_has_the_evidence(alice, bob, clock):
    chance = random.Random(1)
    seeds = (f"{number:064x}" for number in count())
    winnable = (seed for seed in seeds if can_be_won(HEADLINE, deck_from_seed(seed)))
    for seed in islice(winnable, 5):
        clock.advance(days=1)
        Challenge.objects.create(date=clock.now.date(), variant="tens", seed=seed, difficulty=5)
        win_as(BOTS["a skewed timer"], alice, clock, chance)
        win_as(PEOPLE["a regular"], bob, clock, chance)
    for _ in range(2):
        check_pacing()
    assert not queue().filter(session__player=bob.player)
    marked = alice.player.entries.latest("pk")
    assert (queue().get(pk=marked.session_id).signs, marked.listed) == ([Sign.TIMER_PACED], True)

    mona = staff("mona", MODERATORS)
    page = mona.look_at(marked)
    assert str(Sign.TIMER_PACED.label) in page
    assert f'src="/results/{marked.session_id}/replay/?framed"' in page
    assert "Other games compared: 1." in text_of(page)
    assert page.count("<line ") == 2 * marked.session.version
    replay = mona.client.get(f"/results/{marked.session_id}/replay/?framed")
    assert "frame-ancestors 'self'" in replay["Content-Security-Policy"]
