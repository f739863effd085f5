"""The time of a move: when its request was whole, on a clock that never steps.

A game keeps a mark of how the server's clock stood against the machine's uptime at Start. If the
clock is set, either way, a later mark shows by how much, and the game's time is shifted by as much.
"""

import time
from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from django.utils import timezone

from games import days
from games.models import GameSession

# The key under which an entry point puts the Arrival in the WSGI environment.
ARRIVAL = "tens.arrival"
# Two clocks cannot be read in the same instant, so marks differ a little by chance.
SMALLEST_STEP_MS = 50
# Two machines' clocks may differ by this much without either having been set.
USUAL_SKEW = timedelta(seconds=1)

# Linux names each boot, and its processes and containers all count uptime alike.
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_BOOT = _BOOT_ID.read_text()[:8] if _BOOT_ID.exists() else ""


class Arrival(NamedTuple):
    at: datetime
    # "BOOT:MILLISECONDS", where the second part changes only when the clock is set. May be empty.
    clock_mark: str = ""


def stamp() -> Arrival:
    return Arrival(timezone.now(), _mark())


def _mark() -> str:
    if not _BOOT:
        return ""
    while True:
        before, now, after = time.monotonic(), time.time(), time.monotonic()
        # On a busy machine, a pause between the readings would look like a step of the clock.
        if after - before < 0.005:
            return f"{_BOOT}:{round(1000 * (now - before))}"


def ms_between(earlier: Arrival, later: Arrival) -> int:
    """True even if the clock was set in between."""
    set_back = timedelta(milliseconds=_set_back_ms(earlier.clock_mark, later.clock_mark) or 0)
    return days.milliseconds(earlier.at, later.at + set_back)


def arrival_of(environ: Mapping[str, Any]) -> Arrival:
    """Call it once the body is read, or a player could send the headers early and move later."""
    return environ.get(ARRIVAL) or Arrival(timezone.now())


def advance(session: GameSession, now: datetime, clock_mark: str) -> datetime:
    """Brings the session's clock up to a request that arrived `now`, and returns its time."""
    previous = session.moved_at or session.started_at
    set_back_ms = _set_back_ms(session.clock_mark, clock_mark)
    if set_back_ms is not None:
        session.clock_shift_ms = set_back_ms
    elif now + timedelta(milliseconds=session.clock_shift_ms) < previous - USUAL_SKEW:
        # On another machine, or after a reboot, the size of the step is not known. So as not to
        # flatter the player, this move counts as long as their slowest.
        session.clock_shift_ms = days.milliseconds(now, previous + _longest_gap(session))
    session.moved_at = max(previous, now + timedelta(milliseconds=session.clock_shift_ms))
    return session.moved_at


def time_in(session: GameSession, now: datetime) -> datetime:
    """`now` on the game's own clock, between its moves."""
    if (set_back_ms := _set_back_ms(session.clock_mark, _mark())) is not None:
        session.clock_shift_ms = set_back_ms
    return now + timedelta(milliseconds=session.clock_shift_ms)


def _set_back_ms(at_start: str, mark: str) -> int | None:
    """Negative if it was set forward. None where the two marks cannot be compared."""
    (first_boot, _, first_ms), (boot, _, ms) = at_start.partition(":"), mark.partition(":")
    if not boot or boot != first_boot:
        return None
    step = int(first_ms) - int(ms)
    return step if abs(step) >= SMALLEST_STEP_MS else 0


def _longest_gap(session: GameSession) -> timedelta:
    times = [session.started_at, *session.actions.order_by("number").values_list("at", flat=True)]
    return max([USUAL_SKEW, *(later - earlier for earlier, later in pairwise(times))])
