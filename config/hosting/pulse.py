"""What a web process tells the others and the jobs, even while no request comes."""

import asyncio
import logging

from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from config.hosting.lanes import Crew
from games import moves_in_hand
from games.races import listening

logger = logging.getLogger(__name__)


async def keep_beating(crew: Crew) -> None:
    await asyncio.gather(_keep_telling_of_moves(), _keep_showing_that_it_listens(crew))


async def _keep_telling_of_moves() -> None:
    while True:
        await asyncio.to_thread(moves_in_hand.tell, timezone.now())
        await asyncio.sleep(moves_in_hand.TOLD_EVERY.total_seconds())


async def _keep_showing_that_it_listens(crew: Crew) -> None:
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
