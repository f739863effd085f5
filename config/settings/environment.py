"""Everything that a host may set. A bad value stops the start and names the fix."""

import os
import re
import secrets
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from core.outbox.addresses import mailable

PROJECT_ROOT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (PROJECT_ROOT / "manage.py").exists()
SHORTEST_SECRET_KEY = 50
# Not for hosts to set: `tens web` tells its processes by it that they listen beyond loopback.
ON_A_LAN = "_TENS_ON_A_LAN"
# Nor this: `tens serve` tells its worker by it to keep the schedule too.
WITH_BEAT = "_TENS_WITH_BEAT"
# With the worker, so many stay within PostgreSQL's usual limit of 100 connections.
MOST_WEB_PROCESSES_BY_DEFAULT = 6


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, *options: str) -> str:
    """The first option is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to one of {', '.join(options)}.")
    return value


def switch(name: str, *, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("on", "true", "1", "yes", "off", "false", "0", "no"):
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to on or off.")
    return value in ("on", "true", "1", "yes")


def rate_limits() -> bool:
    return switch("TENS_RATE_LIMITS", default=True)


def url(name: str, schemes: Sequence[str], example: str, path: str = ".*") -> str:
    value = text(name)
    if _has_a_raw_password(value):
        raise ImproperlyConfigured(
            f"The password in {name} must be percent-encoded: write %2F for /, %23 for #, "
            "%3F for ? and %25 for %."
        )
    with suppress(ValueError):
        parts = urlsplit(value)
        sound = parts.scheme in schemes and parts.port != 0 and re.fullmatch(path, parts.path)
        if not value or (sound and "://" in value):
            return value
    # The value may hold a password, so it is not repeated.
    raise ImproperlyConfigured(f"{name} must look like {example}, or be unset.")


def _has_a_raw_password(address: str) -> bool:
    """A / ? or # in a password ends the host's part early, and leaves the @ further on."""
    before_options = re.split(r"\?\w+=", address.partition("://")[2])[0]
    return bool(re.search(r"[/?#].*@", before_options))


def public_url() -> str:
    example = "https://tens.example.com, with no path"
    value = url("TENS_PUBLIC_URL", ["https", "http"], example, path="/?").rstrip("/").lower()
    if value and not re.fullmatch(r"https?://[a-z0-9.:\[\]-]+", value):
        raise ImproperlyConfigured(f"TENS_PUBLIC_URL must look like {example}, or be unset.")
    return value.removesuffix(":443" if value.startswith("https") else ":80")


def more_hosts() -> list[str]:
    more = text("TENS_ALLOWED_HOSTS").replace(",", " ").split()
    if wrong := [host for host in more if not re.fullmatch(r"\*|[\w.-]+|\[[\w:]+\]", host)]:
        raise ImproperlyConfigured(
            f"TENS_ALLOWED_HOSTS holds {wrong[0]!r}; give host names with no scheme or port."
        )
    return more


def allowed_hosts(public: str) -> list[str]:
    """Loopback is always allowed, for health checks."""
    public_host = re.sub(r":\d+$", "", urlsplit(public).netloc)
    return [".localhost", "127.0.0.1", "[::1]", *filter(None, [public_host]), *more_hosts()]


def trusted_origins(public: str) -> list[str]:
    """Every request is given the public host, so forms on the site's other names need this."""
    parts = urlsplit(public)
    port = f":{parts.port}" if parts.port else ""
    names = (f"*{host}" if host.startswith(".") else host for host in more_hosts() if host != "*")
    return [f"{parts.scheme}://{name}{port}" for name in names] if public else []


def cookie_prefix() -> str:
    prefix = text("TENS_COOKIE_PREFIX")
    # Browsers give a meaning of their own to names that begin with two underscores.
    if not re.fullmatch(r"([A-Za-z0-9][A-Za-z0-9_-]{0,31})?", prefix):
        raise ImproperlyConfigured(
            f"TENS_COOKIE_PREFIX is {prefix!r}; set it to a short word such as club_, "
            "of letters, digits, - and _."
        )
    return prefix


def web_processes() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    value = text("TENS_WEB_PROCESSES", str(min(cores or 1, MOST_WEB_PROCESSES_BY_DEFAULT)))
    if not (value.isdecimal() and 1 <= int(value) <= 256):
        raise ImproperlyConfigured(f"TENS_WEB_PROCESSES is {value!r}; set it to 1 to 256.")
    return int(value)


def time_zone() -> str:
    name = text("TENS_TIME_ZONE", "UTC")
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"TENS_TIME_ZONE is {name!r}; set it to a zone such as UTC or Europe/Rome."
        ) from None
    return name


def data_dir() -> Path:
    default = PROJECT_ROOT / ".data" if IN_CHECKOUT else user_data_path("tens")
    folder = Path(text("TENS_DATA_DIR") or default).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ImproperlyConfigured(f"{folder} is not a writable folder; set TENS_DATA_DIR to one.")
    return folder


def backup_dir(data: Path) -> Path:
    """Not checked, since a backup disk that is away must not stop the site."""
    return Path(text("TENS_BACKUP_DIR") or data / "backups").expanduser().resolve()


def secret_key(folder: Path) -> str:
    if key := text("TENS_SECRET_KEY"):
        if len(key) < SHORTEST_SECRET_KEY:
            raise ImproperlyConfigured("TENS_SECRET_KEY is too short; use `openssl rand -hex 32`.")
        return key
    file = folder / "secret-key"
    if not file.exists():
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    if key := file.read_text().strip():
        return key
    raise ImproperlyConfigured(f"{file} is empty; restore it, or delete it to get a new key.")


def embedded_database(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "config.stores.sqlite",
        "NAME": folder / "tens.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            # Writers queue at BEGIN instead of failing when they upgrade a read lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
        "CONN_MAX_AGE": None,
    }


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/tens"
    address = url("DATABASE_URL", ["postgres", "postgresql"], example, path="/.+")
    if not address:
        return embedded_database(folder)
    parsed: dict[str, Any] = environ.Env.db_url_config(address)
    options: dict[str, Any] = {
        "connect_timeout": 2,
        # A server that has vanished from the network is given up within seconds.
        "keepalives_idle": 2,
        "keepalives_interval": 1,
        "tcp_user_timeout": 4000,
        # The pool would wait ever longer between tries, so the back end does the trying again.
        "pool": {"min_size": 1, "max_size": 16, "timeout": 0.5, "reconnect_timeout": 0},
        # Affects only the statements in core/prepared_sql.py: Django's own are never prepared.
        "prepare_threshold": 2,
    }
    given = parsed.get("OPTIONS", {})
    if (is_pooled := given.pop("pgbouncer", "off")) not in ("on", "off"):
        raise ImproperlyConfigured(f"DATABASE_URL has pgbouncer={is_pooled}; make it on or off.")
    if is_pooled == "on":
        # Each transaction may get another connection, which knows no earlier statement or cursor.
        options["prepare_threshold"], parsed["DISABLE_SERVER_SIDE_CURSORS"] = None, True
    return parsed | {"ENGINE": "config.stores.postgresql", "OPTIONS": options | given}


def mail(folder: Path) -> dict[str, Any]:
    example = "smtp+tls://user:password@host:587"
    address = url("TENS_EMAIL_URL", ["smtp", "smtp+tls", "smtp+ssl"], example)
    if not address:
        backend = "django.core.mail.backends.filebased.EmailBackend"
        return {"EMAIL_BACKEND": backend, "EMAIL_FILE_PATH": folder / "mail"}
    with suppress(ValueError):
        parsed: dict[str, Any] = environ.Env.email_url_config(address)
        if parsed["EMAIL_HOST"] and parsed["EMAIL_PORT"]:
            return parsed
    raise ImproperlyConfigured(f"TENS_EMAIL_URL must look like {example}, or be unset.")


def sender(public: str) -> str:
    value = text("TENS_EMAIL_FROM", f"Tens <tens@{urlsplit(public).hostname or 'localhost'}>")
    with suppress(ValueError, TypeError):
        if not text("TENS_EMAIL_FROM") or mailable(value):
            return value
    raise ImproperlyConfigured(
        f"TENS_EMAIL_FROM is {value!r}; it must look like Tens <tens@example.com>, "
        "with the name in double quotes if it has a comma."
    )
