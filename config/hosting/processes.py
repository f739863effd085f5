"""The processes of a site."""

import os
import sys
from ipaddress import ip_address

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock

from config.hosting import open_files
from config.hosting.listening import url_host
from config.hosting.supervisor import Child
from config.settings import environment

# `serve` says this in one line, where Celery takes seven.
PYTHON = [sys.executable, "-P", "-W", "ignore:You're running the worker with superuser"]
CELERY = [*PYTHON, "-m", "celery", "--quiet", "--app", "config.celery"]


def web(address: str, port: int) -> Child:
    open_files.raise_limit()
    options = {
        "--interface": "asginl",
        "--host": address,
        "--port": port,
        "--workers": settings.WEB_PROCESSES,
        "--loop": "uvloop",
        "--backlog": 4096,
        "--backpressure": open_files.most_connections(),
        "--workers-kill-timeout": 3,
        "--log-level": "error",
    }
    flags = [f"{option}={value}" for option, value in options.items()]
    granian = [*PYTHON, "-m", "config.hosting.preloaded", "--no-ws", "--respawn-failed-workers"]
    env = {} if settings.PUBLIC_URL else _hosts_without_a_public_url(address)
    return _child("web", [*granian, *flags, "config.asgi:application"], env)


def _hosts_without_a_public_url(address: str) -> dict[str, str]:
    is_local = ip_address(address).is_loopback
    hosts = environment.text("TENS_ALLOWED_HOSTS", url_host(address) if is_local else "")
    if settings.EMAIL_HOST and ("*" in hosts or not hosts):
        raise CommandError(
            "With TENS_EMAIL_URL, set TENS_PUBLIC_URL too: "
            "otherwise a stranger could choose the host in a password-reset link."
        )
    # On a LAN, players arrive by whatever name or address they know the machine by.
    return {"TENS_ALLOWED_HOSTS": hosts} if hosts else {environment.ON_A_LAN: "on"}


def worker(*, with_beat: bool = False) -> Child:
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    # A thread for each job, so that a mail server that hangs holds up no settling.
    pool = ["--pool=threads", f"--concurrency={len(settings.JOB_INTERVALS) + 1}"]
    env = {environment.WITH_BEAT: "on"} if with_beat else {}
    return _child("worker", [*CELERY, "worker", *pool, *quiet], env)


def beat() -> Child:
    return _child("beat", [*CELERY, "beat"], {})


def supervisor() -> Child:
    # It ignores the arguments, by which a host finds it in a list of processes.
    return _child("serve", [sys.executable, "-P", "-m", "config.hosting.supervisor", *sys.argv], {})


def preparing() -> FileLock:
    """`serve` holds it while it migrates. Its web server loads meanwhile, and then waits for it."""
    return FileLock(settings.DATA_DIR / "preparing.lock")


def _child(name: str, command: list[str], env: dict[str, str]) -> Child:
    env["TENS_DATA_DIR"] = str(settings.DATA_DIR)
    # Celery would run Django's checks, which load every view into the worker and beat.
    env["CELERY_SKIP_CHECKS"] = "1"
    if environment.IN_CHECKOUT:
        paths = [str(environment.PROJECT_ROOT), environment.text("PYTHONPATH")]
        env["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    # Celery and granian import from the current folder first, and the host's may hold a config.py.
    return Child(name, command, env, str(environment.PROJECT_ROOT))
