"""A race as its callers see it, through the API."""

from games.races.models import COUNTDOWN, Race
from games.races.tasks import tend_races
from tests.callers import Caller


class Room:
    def __init__(self, clock, race):
        self.clock, self.id = clock, race["id"]

    @classmethod
    def open(cls, clock, host, *others, **wish):
        response = host.post("races/", {"variant": "tens"} | wish)
        assert response.status_code in (200, 201), response.text
        room = cls(clock, response.json())
        for other in others:
            clock.advance(milliseconds=10)
            room.do(other, "join")
        return room

    @classmethod
    def running(cls, clock, *racers, **wish):
        """With the cards just handed to everyone."""
        return cls.open(clock, *racers, **wish).begin(*racers)

    @property
    def stored(self):
        return Race.objects.get(pk=self.id)

    def ask(self, caller, action, **body):
        return caller.post(f"races/{self.id}/{action}/", body)

    def do(self, caller, action, **body):
        response = self.ask(caller, action, **body)
        assert response.status_code == 200, response.text
        caller.session = response.json()["session"] or caller.session
        return response.json()

    def seen_by(self, caller=None):
        response = (caller or Caller()).get(f"races/{self.id}/")
        assert response.status_code == 200, response.text
        return response.json()

    def column(self, field, caller=None):
        return {racer["player"]: racer[field] for racer in self.seen_by(caller)["racers"]}

    def begin(self, *racers):
        self.do(racers[0], "start")
        self.clock.advance(seconds=COUNTDOWN.total_seconds())
        for racer in racers:
            assert self.do(racer, "start")["session"]
        return self

    def finish(self, *racers, apart=10):
        """Each wins `apart` seconds after the one before, at a pace that shows no sign."""
        for racer in racers:
            *early, last = racer.solution()
            # Gaps of 0 would be early moves, and equal ones a machine's rhythm.
            gaps_ms = [160 + 200 * (place % 2) for place in range(len(early))]
            for move, gap_ms in zip(early, gaps_ms, strict=True):
                racer.play(move)
                self.clock.advance(milliseconds=gap_ms)
            self.clock.advance(milliseconds=1000 * apart - sum(gaps_ms))
            racer.play(last)
        return self

    def settle(self):
        self.clock.advance(seconds=40)
        tend_races()
        return self

    def rematch(self, *racers):
        return Room(self.clock, [self.do(racer, "rematch") for racer in racers][-1])


def rated_race(clock, winner, *losers):
    """The winner finishes, and the others resign."""
    room = Room.running(clock, winner, *losers, rated=True)
    clock.advance(seconds=30)
    room.finish(winner)
    for loser in losers:
        loser.play("resign")
    room.seen_by(winner)
    return room
