"""A loopback TCP proxy that holds every byte back, to stand in for distance."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


async def _relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        while chunk := await reader.read(65536):
            loop.call_later(delay, writer.write, chunk)
    loop.call_later(delay, writer.close)


@contextmanager
def delayed(port: int, round_trip_ms: int) -> Iterator[str]:
    """Yields an address that reaches the port after half the round trip each way."""
    one_way = round_trip_ms / 2000

    async def connect(near_reader: asyncio.StreamReader, near: asyncio.StreamWriter) -> None:
        far_reader, far = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_relay(near_reader, far, one_way), _relay(far_reader, near, one_way))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(server.close)
