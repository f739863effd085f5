"""How soon an outage is reported, and how soon play resumes after it."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.lab import Lab, report
from tests.drills.players import Player

DOWN_SECONDS = 75
PLAYERS = 10


def measure(lab: Lab) -> None:
    with lab.site() as site, ThreadPoolExecutor(PLAYERS) as pool:
        players = [Player(site.url, f"player{n}").sign_up().start() for n in range(PLAYERS)]

        def move(player: Player) -> float:
            player.move()
            return time.monotonic()

        lab.postgres.signal(signal.SIGSTOP)
        began = time.monotonic()
        status = site.get("/readyz").status_code
        told = time.monotonic() - began
        lab.postgres.signal(signal.SIGCONT)

        lab.postgres.stop()
        moves = pool.map(move, players)
        time.sleep(DOWN_SECONDS)
        starting = time.monotonic()
        lab.postgres.start()
        resumed = max(moves) - starting
    met = status == 503 and told <= 5
    report("/readyz with PostgreSQL frozen", f"{status} in {told:.1f} s", "-", "503 in 5 s", met)
    what = f"The last of {PLAYERS} players moves again, after PostgreSQL is down {DOWN_SECONDS} s"
    report(what, f"{resumed:.1f} s after it was started", "-", "within 3 s", resumed <= 3)
