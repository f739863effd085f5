"""Shows the jobs that a request could get through this process, even while none comes."""

import asyncio
import logging

from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from config.hosting.lanes import Crew
from games.races import listening

logger = logging.getLogger(__name__)


async def keep_beating(crew: Crew) -> None:
    """It takes a request's way, by the event loop and a lane, so what stops those stops this."""
    while True:
        await asyncio.sleep(listening.NOTED_EVERY.total_seconds())
        await asyncio.wrap_future(crew.submit(_beat))


def _beat() -> None:
    try:
        listening.note(timezone.now())
    except DatabaseError as error:
        logger.debug("No racer could be heard just now: %s", error)
    finally:
        close_old_connections()
