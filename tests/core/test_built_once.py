from datetime import timedelta

from core.built_once import built_once
from games.models import GameSession


def test_it_finds_what_the_orm_finds_and_builds_each_shape_once(alice, bob, clock):
    for caller in (alice, bob):
        caller.start()
        caller.start(daily=False)
        clock.advance(seconds=1)
    builds = []

    def games(started_at, challenge_id, player_id):
        theirs = GameSession.objects.filter(player=player_id, challenge=challenge_id, version=0)
        return theirs.filter(started_at__lte=started_at)

    prebuilt = built_once(lambda *arguments: builds.append(1) or games(*arguments))
    assert GameSession.objects.count() == 4
    for game in GameSession.objects.all():
        keys, just_before = (game.challenge_id, game.player_id), timedelta(microseconds=-1)
        assert list(GameSession.objects.raw(*prebuilt(game.started_at, *keys))) == [game]
        assert not GameSession.objects.raw(*prebuilt(game.started_at + just_before, *keys))
    assert len(builds) == 2
