import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from games.fair_play.selectors import queue
from games.models import GameSession
from games.selectors.timelines import timelines
from leaderboards.tasks import check_pacing
from tests.callers import Caller


@pytest.mark.slow
def test_the_demo_fills_boards_seasons_and_the_ladder_with_legal_games(daily, clock):
    call_command("demo", players=30, days=2)

    visitor = Caller()
    assert visitor.board()["count"] == len(visitor.season("all/2027-01-01")) == 30
    assert all(name.startswith("demo-") for _, name in visitor.standings())
    assert len(visitor.get("ladder/").json()["results"]) >= 20
    assert not any(player.has_usable_password() for player in Player.objects.all())
    check_pacing()
    assert queue().count() == 0
    for line in timelines(GameSession.objects.filter(variant__in=["tens", "tens-out-clear"])):
        assert line.steps()[-1].after == line.session.game
        assert line.log[-1].at_ms == line.session.elapsed_ms(None)


def test_it_refuses_a_site_with_real_results(alice, clock):
    alice.win(clock)
    with pytest.raises(CommandError, match="already has results"):
        call_command("demo", players=5, days=1)
    assert Player.objects.count() == 1
