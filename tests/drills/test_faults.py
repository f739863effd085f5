import signal
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest
import redis

from tests.drills.players import Crowd, Player
from tests.sites import DIRECT
from tests.stores import wait_for

FINAL_RANKS = """
    SELECT username, rank, points FROM leaderboards_finalrank
    JOIN leaderboards_entry e ON e.id = entry_id JOIN accounts_player p ON p.id = player_id"""
STANDINGS = """
    SELECT username, points FROM leaderboards_standing
    JOIN leaderboards_season s ON s.id = season_id JOIN accounts_player p ON p.id = player_id
    WHERE period = %s"""


def check_final_tables(stack, crowd):
    wait_for(lambda: stack.sql(STANDINGS, "all"), "the seasons", seconds=120)
    ranks = crowd.expected_ranks()
    field = [p.name for p in crowd.players if p.session["cleared"]]
    points = dict.fromkeys(ranks, 0) | {
        name: 100 * (1 + sum(ranks[other] > ranks[name] for other in field)) // len(field)
        for name in field
    }
    assert sorted(stack.sql(FINAL_RANKS)) == sorted((n, ranks[n], points[n]) for n in ranks)
    for period in ("week", "month", "all"):
        assert sorted(stack.sql(STANDINGS, period)) == sorted(points.items())
    crowd.check_ledgers(stack)


def test_web_killed(stack):
    stack.start("web")
    with Crowd(stack.url()) as crowd:
        for _ in range(3):
            stack.kill("web")
            stack.start("web")
            crowd.everyone_moves()
    assert "no reply" in crowd.outages
    crowd.check_ledgers(stack)
    crowd.check_board()


def test_redis_stopped_frozen_and_flushed(stack):
    stack.start("web", "worker", "beat")
    client, server = redis.from_url(stack.redis.url), stack.redis
    faults = {
        "stopped": (server.stop, server.start),
        "frozen": [
            lambda s=s: server.process.send_signal(s) for s in (signal.SIGSTOP, signal.SIGCONT)
        ],
        "flushed": (client.flushall, client.ping),
    }

    def indexed():
        return sum(map(client.zcard, client.keys("tens:board:*")))

    with Crowd(stack.url()) as crowd:
        for count, (name, (begin, end)) in enumerate(faults.items(), 1):
            begin()
            crowd.everyone_moves()
            Player(stack.url(), name).sign_up()
            # Any four moves clear cards, so each newcomer beats the last on any deal.
            newcomer = Player(stack.url(), name).log_in().start().finish(4 * count)
            board = newcomer.get("challenges/2027-01-01/tens/leaderboard/")
            assert (board["count"], board["me"]["rank"]) == (count, 1)
            if name != "flushed":
                assert stack.get("/readyz").raise_for_status().json()["redis"] == "away"
            end()
            wait_for(
                lambda count=count: indexed() == count,
                "the index to heal",
                seconds=120,
                despite=[redis.ConnectionError],
            )
    assert crowd.outages == set()
    crowd.check_ledgers(stack)


def test_postgresql_restarted(stack):
    stack.start("web", "worker", "beat")
    with Crowd(stack.url()) as crowd:
        stack.postgres.stop()
        try:
            wait_for(lambda: crowd.outages, "a 503")
        finally:
            stack.postgres.start()
        crowd.everyone_moves()
    assert crowd.outages == {("unavailable", "2")}
    crowd.check_ledgers(stack)
    crowd.check_board()

    last_run = "SELECT max(at) FROM games_jobrun"
    before = stack.sql(last_run)
    wait_for(lambda: stack.sql(last_run) != before, "the same worker to run a job")


def test_a_restart_of_postgresql_between_requests_goes_unnoticed(stack):
    stack.start("web")
    for _ in range(10):
        stack.get("/readyz")
    stack.postgres.stop()
    stack.postgres.start()
    assert {stack.get("/readyz").status_code for _ in range(10)} == {200}


def test_with_postgresql_away_the_site_is_alive_but_not_ready(stack):
    stack.start("web")
    stack.postgres.stop()
    try:
        replies = [stack.get(path) for path in ("/healthz", "/readyz", "/")]
    finally:
        stack.postgres.start()
    assert [(r.status_code, r.headers.get("Retry-After")) for r in replies] == [
        (200, None),
        (503, "2"),
        (503, "2"),
    ]


def test_worker_killed_during_settlement_with_two_beats(stack):
    stack.start("web")
    with Crowd(stack.url(), finishing=False) as crowd:
        pass
    for player in crowd.players[:5]:
        player.finish(1)
    stack.set_clock("2027-01-02T00:20")

    # Settlement has ended the open games and entered them when it reaches this lock.
    with psycopg.connect(stack.database_url) as blocker:
        blocker.execute("LOCK leaderboards_finalrank")
        stack.start("worker", "beat", "beat2")
        waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        wait_for(lambda: stack.sql(waiting), "settlement to begin")
        stack.kill("worker")
    assert stack.sql("SELECT count(*) FROM leaderboards_entry") == [(5,)]

    stack.start("worker", "worker2")
    check_final_tables(stack, crowd)


def test_scheduler_down_over_midnight(stack):
    stack.set_clock("2027-01-01T23:59:10")
    stack.start("web")
    with Crowd(stack.url()) as crowd:
        watcher = Player(stack.url(), "watcher")

        def tomorrow_has_come():
            time.sleep(0.5)
            return watcher.get("me/daily/tens/")["challenge"]["date"] == "2027-01-02"

        wait_for(tomorrow_has_come, "midnight")
    assert {player.session["date"] for player in crowd.players} == {"2027-01-01"}
    assert watcher.sign_up().start().session["date"] == "2027-01-02"
    assert stack.get("/readyz").raise_for_status().json()["scheduler"] == "stalled"
    assert watcher.get("challenges/2027-01-01/tens/")["seed"] is None

    stack.set_clock("2027-01-02T09:00")
    stack.start("worker", "beat")
    check_final_tables(stack, crowd)
    assert watcher.get("challenges/2027-01-01/tens/")["seed"]


@pytest.mark.parametrize("account", [True, False], ids=["account", "guest"])
def test_one_player_races_two_web_processes(stack, account):
    stack.start("web", "web2")
    racer = Player(stack.url(), "racer")
    racer.sign_up() if account else racer.http.get("/")

    def race(route, bodies):
        def send(name, body):
            options = {"json": body, "headers": racer.csrf, "cookies": dict(racer.http.cookies)}
            return httpx.post(f"{stack.url(name)}/api/v1/{route}", timeout=20, **DIRECT, **options)

        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(send, ["web", "web2"] * 2, bodies))

    with Crowd(stack.url(), finishing=False) as crowd:
        starts = race("sessions/", [{"variant": "tens", "daily": True}] * 4)
        assert sorted(reply.status_code for reply in starts) == [200, 200, 200, 201]
        [session] = {reply.json()["id"] for reply in starts}
        for version in range(0, 20, 2):
            rivals = [{"version": version, "moves": ["hint", "hint"]}] * 4
            assert {
                reply.json()["hints"] for reply in race(f"sessions/{session}/moves/", rivals)
            } == {version + 2}
        ends = race(f"sessions/{session}/moves/", [{"version": 20, "moves": ["resign"]}] * 4)
    assert {reply.status_code for reply in ends} == {200}
    assert stack.sql("SELECT count(*) FROM games_action WHERE session_id = %s", session) == [(21,)]
    assert stack.sql("SELECT count(*) FROM leaderboards_entry") == [(1,)]
    crowd.check_ledgers(stack)


def test_a_rate_limit_holds_across_web_processes(stack):
    stack.start("web", "web2")
    player = Player(stack.url(), "eager").sign_up()
    urls = [f"{stack.url(name)}/api/v1/leagues/" for name in ("web", "web2")]
    statuses = [player.http.get(url).status_code for url in urls * 350]
    assert (set(statuses[:600]), set(statuses[-40:])) == ({200}, {429})
