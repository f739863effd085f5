"""Scripted players over real HTTP, each with a ledger of the moves that were acknowledged."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from games.engine.position import Position
from games.engine.solver import best_move
from games.engine.variants import VARIANTS
from tests.callers import NEW_PASSWORD, PASSWORD
from tests.sites import DIRECT
from tests.stores import wait_for

# Slow enough not to be held for review.
SECONDS_A_MOVE = 0.26
MOST_TRIES = 300


class Player:
    def __init__(self, url, name):
        # A request that outlasts the limit has hung, and fails the drill.
        self.http = httpx.Client(base_url=url, timeout=20, **DIRECT)
        self.name, self.ledger, self.outages = name, [], []

    def submit(self, path, **fields):
        self.http.get("/")
        assert self.http.post(path, data=fields, headers=self.csrf).status_code == 302
        return self

    def sign_up(self):
        return self.submit("/accounts/signup/", username=self.name, **NEW_PASSWORD)

    def log_in(self):
        return self.submit("/accounts/login/", login=self.name, password=PASSWORD)

    @property
    def csrf(self):
        return {"X-CSRFToken": self.http.cookies["csrftoken"]}

    def get(self, route):
        return self.http.get(f"/api/v1/{route}").raise_for_status().json()

    def post(self, route, body):
        """Sends the same request until it is answered, as the browser does."""
        for _ in range(MOST_TRIES):
            try:
                reply = self.http.post(f"/api/v1/{route}", json=body, headers=self.csrf)
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                self.outages.append("no reply")
            else:
                if reply.status_code != 503:
                    return reply.raise_for_status().json()
                self.outages.append((reply.json()["code"], reply.headers["Retry-After"]))
            time.sleep(0.25)
        raise TimeoutError(route)

    def start(self):
        self.session = self.post("sessions/", {"variant": "tens", "daily": True})
        return self

    def move(self, move=None):
        now = self.session
        position = Position(VARIANTS["tens"], tuple(now["board"]), tuple(now["reserve"]), (), 0)
        move = move or str(best_move(position))
        time.sleep(SECONDS_A_MOVE)
        self.session = self.post(
            f"sessions/{now['id']}/moves/", {"version": now["version"], "moves": [move]}
        )
        self.ledger.append(move)

    def finish(self, moves):
        """Resigns after that many more moves, unless it has won by then."""
        for move in [None] * moves + ["resign"]:
            if self.session["score_ms"] is None:
                self.move(move)
        return self


def begin_race(*players):
    race = players[0].post("races/", {"variant": "tens", "rated": True})
    route = f"races/{race['id']}/"
    for player in players:
        player.post(f"{route}join/", {})
    players[0].post(f"{route}start/", {})
    for player in players:
        player.session = wait_for(lambda player=player: player.get(route)["session"], "the cards")
    return race


def race_in_view(winner, loser):
    """A short race, whose stream has to show the first cleared cards, and then the places."""
    route = f"/api/v1/races/{begin_race(winner, loser)['id']}/events/"
    with loser.http.stream("GET", route) as stream:
        lines = (line for line in stream.iter_lines() if line.startswith("data: "))
        events = (json.loads(line.removeprefix("data: ")) for line in lines)
        assert next(events)["racers"][0]["cleared"] == 0
        while not winner.session["cleared"]:
            winner.move()
        assert any(race["racers"][0]["cleared"] == winner.session["cleared"] for race in events)
        winner.finish(0)
        loser.finish(0)
        last = next(race for race in events if race["status"] == "finished")
    assert {racer["player"]: racer["place"] for racer in last["racers"]} == {
        winner.name: 1,
        loser.name: 2,
    }


class Crowd:
    """Twenty players who stay in mid-game until the block ends, and then finish."""

    def __init__(self, url, *, finishing=True):
        self.players = [Player(url, f"player{number}").sign_up().start() for number in range(20)]
        self.finishing = finishing
        self.enough = threading.Event()

    def __enter__(self):
        self.pool = ThreadPoolExecutor(len(self.players))
        self.games = [self.pool.submit(self._play, *each) for each in enumerate(self.players)]
        self.everyone_moves()
        return self

    def __exit__(self, *problem):
        self.enough.set()
        self.pool.shutdown()
        for game in self.games:
            game.result()

    def everyone_moves(self):
        goals = [len(player.ledger) + 3 for player in self.players]

        def there():
            each = zip(self.players, goals, self.games, strict=True)
            return all(len(player.ledger) >= goal or game.done() for player, goal, game in each)

        wait_for(there, "everyone to move")

    @property
    def outages(self):
        return {outage for player in self.players for outage in player.outages}

    def _play(self, number, player):
        for _ in range(number % 4):
            player.move()
        while not self.enough.is_set() and len(player.ledger) < 1000:
            player.move()
            player.move("undo")
        if self.finishing:
            player.finish(52 if number < 2 else number % 5)

    def check_ledgers(self, stack):
        for player in self.players:
            query = "SELECT number, move FROM games_action WHERE session_id = %s ORDER BY number"
            assert stack.sql(query, player.session["id"]) == list(enumerate(player.ledger, 1))

    def expected_ranks(self):
        games = {p.name: p.get(f"sessions/{p.session['id']}/") for p in self.players}
        keys = {n: (g["status"] != "won", -g["cleared"], g["score_ms"]) for n, g in games.items()}
        return {name: 1 + sum(other < key for other in keys.values()) for name, key in keys.items()}

    def check_board(self):
        board = self.players[0].get("challenges/2027-01-01/tens/leaderboard/")
        assert {row["player"]: row["rank"] for row in board["results"]} == self.expected_ranks()
