import gc
import os
import shlex
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import connection
from django.utils import timezone

from accounts.selectors import an_admin_exists
from config.hosting import listening, processes
from config.hosting.supervisor import Child, Supervisor
from config.settings import environment
from config.stores import first_tables
from games import days
from games.engine.variants import HEADLINE
from games.services.publishing import publish


class Command(BaseCommand):
    help = "Migrate, publish today's Tens, then run web, worker and beat until stopped."

    # The web processes import every view anyway, and doing it here too would delay the first page.
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        listening.add_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = listening.free_address(host, port)
        web = processes.web(address, port)
        try:
            has_admin = prepare_while_loading(web)
        except KeyboardInterrupt:
            return
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        supervisor = Supervisor([web])
        try:
            # The web server goes first and alone, so that the first page comes sooner.
            supervisor.run_until(lambda: listening.answers(local, port))
            if not supervisor.stopping:
                self.announce(local, port, has_admin=has_admin)
            supervisor.children.append(processes.worker(with_beat=True))
            supervisor.hand_over(processes.supervisor(), logs_json=settings.LOGS_JSON)
        finally:
            supervisor.stop()

    def announce(self, address: str, port: int, *, has_admin: bool) -> None:
        stores = f"{connection.display_name}{' and Redis' if settings.REDIS_URL else ''}"
        where = f"http://{listening.url_host(address)}:{port}/"
        if settings.PUBLIC_URL:
            where = f"{settings.PUBLIC_URL}/ (listening on {where})"
        self.stdout.write(f"Tens is ready at {where}  (Ctrl-C stops it)")
        self.stdout.write(f"It runs on {stores}, with its files in {settings.DATA_DIR}")
        if os.geteuid() == 0:
            self.stdout.write("It is running as root: use an ordinary user for a public site.")
        if not has_admin:
            command = own_command("createsuperuser")
            self.stdout.write(f"There is no admin yet. To make one: {command}")
        self.stdout.flush()


def prepare_while_loading(web: Child) -> bool:
    with processes.preparing():
        web.keep_running()
        try:
            return prepare_site()
        except BaseException:
            web.kill()
            raise


def prepare_site() -> bool:
    """Returns whether the site has an admin."""
    # Migrating makes thousands of model classes, and collecting them often is much of its time.
    gc.freeze()
    gc.set_threshold(100_000)
    first_tables.make_if_new()
    call_command("migrate", interactive=False, verbosity=0)
    # The worker prepares the rest, some of which take a while to find.
    publish(HEADLINE, [days.day_at(timezone.now())])
    has_admin = an_admin_exists()
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    return has_admin


def own_command(name: str) -> str:
    """As it would be typed in another terminal, which lacks this one's settings."""
    script = Path(sys.argv[0])
    words = [sys.executable, str(script.resolve())] if script.suffix == ".py" else [str(script)]
    command = shlex.join([*words, name])
    if environment.text("TENS_DATA_DIR"):
        command = f"TENS_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {command}"
    # Its value holds a password, so it is not repeated.
    return command + "  # with the same DATABASE_URL" * bool(environment.text("DATABASE_URL"))
