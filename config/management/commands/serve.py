import os
import shlex
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection
from django.utils import timezone

from accounts.selectors import an_admin_exists
from config import processes
from config.settings import environment
from config.static_files import collect_if_changed
from config.supervisor import Supervisor
from games.services.publishing import todays_challenges


class Command(BaseCommand):
    help = "Migrate, publish today's challenges, then run web, worker and beat until stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
        parser.add_argument("--port", default=8000, type=int, help="port to listen on")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = free_address(host, port)
        try:
            has_admin = prepare_site()
        except KeyboardInterrupt:
            return
        configure_children(address)
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        supervisor = Supervisor()
        try:
            # The web server goes first and alone, so that the first page comes sooner.
            supervisor.children.append(processes.web(address, port))
            supervisor.run_until(lambda: answers(local, port))
            if not supervisor.stopping:
                self.announce(local, port, has_admin=has_admin)
            supervisor.children += [processes.worker(), processes.beat()]
            supervisor.run_until()
        finally:
            supervisor.stop()

    def announce(self, address: str, port: int, *, has_admin: bool) -> None:
        stores = f"{connection.display_name}{' and Redis' if settings.REDIS_URL else ''}"
        self.stdout.write(f"Tens is ready at http://{url_host(address)}:{port}/  (Ctrl-C stops it)")
        self.stdout.write(f"It runs on {stores}, with its files in {settings.DATA_DIR}")
        if os.geteuid() == 0:
            self.stdout.write("It is running as root: use an ordinary user for a public site.")
        if not has_admin:
            command = shlex.join([*own_command(), "createsuperuser"])
            self.stdout.write(f"There is no admin yet. To make one: {command}")
        self.stdout.flush()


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


def prepare_site() -> bool:
    """Returns whether the site has an admin."""
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database does not answer ({error}): check DATABASE_URL.") from None
    collect_if_changed()
    todays_challenges(timezone.now())
    has_admin = an_admin_exists()
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    return has_admin


def configure_children(address: str) -> None:
    os.environ["TENS_DATA_DIR"] = str(settings.DATA_DIR)
    if (environment.PROJECT_ROOT / "manage.py").exists():
        paths = [str(environment.PROJECT_ROOT), environment.text("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if not environment.text("TENS_ALLOWED_HOSTS"):
        # On a LAN, players arrive by whatever name or address they know the machine by.
        extra = url_host(address) if ip_address(address).is_loopback else "*"
        os.environ["TENS_ALLOWED_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, extra])


def answers(address: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(address, port, timeout=1)) as client:
            client.request("GET", f"{settings.STATIC_URL}tens/icon.svg")
            return bool(client.getresponse().read())
    except (OSError, HTTPException):
        return False


def url_host(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def own_command() -> list[str]:
    script = Path(sys.argv[0])
    return [sys.executable, str(script.resolve())] if script.suffix == ".py" else [str(script)]
