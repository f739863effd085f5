"""A hosted room as its callers see it, through the API."""

import csv
from io import StringIO

from games.races.models import COUNTDOWN
from tests.callers import Caller
from tests.racing import Room


class Hall(Room):
    @classmethod
    def open(cls, clock, host=None, variant="tens", **settings):
        host = host or Caller()
        response = host.post("races/", {"variant": variant, "hosted": True})
        assert response.status_code == 201, response.text
        hall = cls(clock, response.json())
        hall.host, hall.code, hall.url = host, response.json()["code"], f"/rooms/{hall.id}/"
        if settings:
            hall.do(host, "settings", **settings)
        return hall

    def guests(self, *names, **more):
        callers = [Caller() for _ in names]
        for caller, name in zip(callers, names, strict=True):
            self.do(caller, "join", name=name, **more)
        return callers

    def heat(self, *players, **wish):
        """Starts the next, and hands these their cards."""
        self.do(self.host, "rematch", **wish)
        self.do(self.host, "start")
        self.clock.advance(seconds=COUNTDOWN.total_seconds())
        for player in players:
            assert self.do(player, "start")["session"]
        return self

    def run(self, *in_order):
        """A whole heat, which they win in this order."""
        self.heat(*in_order).finish(*in_order).do(self.host, "end")
        return self

    def screen(self):
        return self.host.get(f"races/{self.id}/?peek=true").json()

    def table(self):
        rows = self.screen()["racers"]
        return [(row["place_in_room"], row["player"], row["points"]) for row in rows]

    def teams(self):
        return [(t["place"], t["name"], t["points"]) for t in self.screen()["room"]["teams"]]

    def csv(self):
        text = self.host.page(f"{self.url}results.csv").removeprefix("\ufeff")
        return list(csv.DictReader(StringIO(text)))
