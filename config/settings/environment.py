"""Everything that a host may set. A bad value stops the start and names the fix."""

import os
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

PROJECT_ROOT = Path(__file__).resolve().parents[2]


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def switch(name: str, *, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("on", "true", "1", "yes", "off", "false", "0", "no"):
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to on or off.")
    return value in ("on", "true", "1", "yes")


def url(name: str, schemes: Sequence[str], example: str) -> str:
    value = text(name)
    if value and value.partition("://")[0] not in schemes:
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(f"{name} must look like {example}, or be unset.")
    return value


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
    in_checkout = (PROJECT_ROOT / "manage.py").exists()
    default = PROJECT_ROOT / ".data" if in_checkout else user_data_path("tens")
    folder = Path(text("TENS_DATA_DIR") or default).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ImproperlyConfigured(f"{folder} is not a writable folder; set TENS_DATA_DIR to one.")
    return folder


def secret_key(folder: Path) -> str:
    if key := text("TENS_SECRET_KEY"):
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


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/tens"
    address = url("DATABASE_URL", ["postgres", "postgresql"], example)
    if not address:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "tens.sqlite3",
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL",
                # Writers queue at BEGIN instead of failing when they upgrade a read lock.
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
            },
            "CONN_MAX_AGE": None,
        }
    try:
        parsed: dict[str, Any] = environ.Env.db_url_config(address)
    except ValueError:
        parsed = {}
    if not parsed.get("NAME"):
        raise ImproperlyConfigured(f"DATABASE_URL must look like {example}, or be unset.")
    options = {"connect_timeout": 3, "pool": {"min_size": 1, "max_size": 8, "timeout": 3}}
    return parsed | {"OPTIONS": options | parsed.get("OPTIONS", {}), "CONN_HEALTH_CHECKS": True}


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
