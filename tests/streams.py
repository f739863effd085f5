"""Streams of events, as Django's test client gets them."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing


def run(coroutine):
    """On a thread of its own, since Playwright may have left a loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def text_of(response):
    """All of a reply. Of a stream of events, which goes on for minutes, the first."""
    if not (response.streaming and response.is_async):
        return response.getvalue().decode()

    async def first():
        async with aclosing(response.streaming_content) as events:
            return await anext(events)

    event = run(first())
    wait_for_the_hub()
    return event.decode()


def wait_for_the_hub():
    """Its thread ends soon after the last stream, and must not go on into the next test."""
    for thread in threading.enumerate():
        if thread.name == "race-hub":
            thread.join(60)
            assert not thread.is_alive(), "a stream was left open"
