"""The address that the web server listens on."""

import os
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from django.core.management import CommandError, CommandParser


def add_arguments(parser: CommandParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
    parser.add_argument("--port", default=8000, type=int, help="port to listen on")


def free_address(host: str, port: int) -> str:
    """granian shares a port with another granian without a word, so this tries it first."""
    if not 0 < port < 65536:
        raise CommandError(f"{port} is not a port: choose one from 1 to 65535.")
    try:
        family, *_, place = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server((str(place[0]), port), family=family).close()
    except socket.gaierror:
        raise CommandError(f"{host} is not an address of this machine: change --host.") from None
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise CommandError(
            f"Cannot listen on {host} port {port} ({cause}): choose another --port or --host."
        ) from None
    return str(place[0])


def answers(address: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(address, port, timeout=1)) as client:
            client.request("GET", "/healthz")
            return bool(client.getresponse().read())
    except (OSError, HTTPException):
        return False


def url_host(address: str) -> str:
    return f"[{address}]" if ":" in address else address
