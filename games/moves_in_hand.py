"""Up to what moment every move that has arrived has been made, in all the site's processes.

A game may end at its limit only once that moment has passed it. Each web process knows which moves
it holds, and tells the others several times a second. One that stalls tells nothing, so its last
word stands, and ends wait for it: never for longer than LONGEST_QUEUE.
"""

import logging
import os
import socket
import threading
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from redis import RedisError

from core.redis_client import redis_at
from games import game_clock
from games.days import LONGEST_QUEUE

logger = logging.getLogger(__name__)

TOLD_EVERY = timedelta(milliseconds=200)
# A process's last word, and a refused move that may be sent again.
FORGOTTEN_AFTER = LONGEST_QUEUE + timedelta(seconds=2)
KEY = "tens:moves-made-until"

_lock = threading.Lock()
# Each request's environment, by its id().
_held: dict[int, Mapping[str, Any]] = {}


def take(environ: dict[str, Any]) -> None:
    """Stamps a move's arrival, so that no thread can find it arrived and not yet in hand."""
    with _lock:
        environ[game_clock.ARRIVAL] = game_clock.stamp()
        _held[id(environ)] = environ


def let_go(environ: Mapping[str, Any]) -> None:
    with _lock:
        _held.pop(id(environ), None)


def made_until(now: datetime) -> datetime:
    try:
        told = _told_since((now - FORGOTTEN_AFTER).timestamp())
    except (RedisError, OSError):
        return now - LONGEST_QUEUE
    told.pop(_this_process(), None)
    elsewhere = (datetime.fromtimestamp(moment, UTC) for moment in told.values())
    return max(now - LONGEST_QUEUE, min([_made_here_until(now), *elsewhere]))


def tell(now: datetime) -> None:
    moment = max(now - LONGEST_QUEUE, _made_here_until(now)).timestamp()
    try:
        if settings.REDIS_URL:
            redis_at(settings.REDIS_URL).zadd(KEY, {_this_process(): moment})
        else:
            _date_file(_folder() / _this_process(), moment)
    except (RedisError, OSError) as error:
        logger.debug("The other processes could not be told of this one's moves: %s", error)


def _made_here_until(now: datetime) -> datetime:
    with _lock:
        arrivals = {key: environ[game_clock.ARRIVAL].at for key, environ in _held.items()}
        for key, at in arrivals.items():
            if at < now - FORGOTTEN_AFTER:
                del _held[key]
        return min([now, *(arrivals[key] for key in _held)])


def _date_file(file: Path, moment: float) -> None:
    """The word is the date of an empty file, which is set in one step and takes no room."""
    if not file.exists():
        file.parent.mkdir(exist_ok=True)
        file.touch()
    os.utime(file, (moment, moment))


def _told_since(oldest: float) -> dict[str, float]:
    """By process. Older words are deleted."""
    if settings.REDIS_URL:
        asking = redis_at(settings.REDIS_URL).pipeline(transaction=False)
        asking.zremrangebyscore(KEY, "-inf", oldest)
        asking.zrange(KEY, 0, -1, withscores=True)
        return {name.decode(): moment for name, moment in asking.execute()[1]}
    told = {}
    for file in _folder().glob("*"):
        with suppress(FileNotFoundError):
            if (moment := file.stat().st_mtime) > oldest:
                told[file.name] = moment
            else:
                file.unlink()
    return told


def _folder() -> Path:
    return settings.DATA_DIR / "moves-made-until"


def _this_process() -> str:
    return f"{socket.gethostname()}-{os.getpid()}"
