"""Where Celery's messages wait: in Redis, or in files in the data folder."""

from queue import Empty
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from kombu.transport import TRANSPORT_ALIASES, filesystem

FOLDER = settings.DATA_DIR / "queue"
# kombu checks no certificate unless it is told to. The URL's own options win, as for the cache.
VERIFIED = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}


class Channel(filesystem.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        try:
            return super()._get(queue)
        except ValueError:
            # A kill or a full disk leaves an empty file, which would stop the worker.
            raise Empty from None


class Transport(filesystem.Transport):
    Channel = Channel


TRANSPORT_ALIASES["folder"] = f"{__name__}:Transport"


def broker_settings() -> dict[str, Any]:
    if settings.REDIS_URL:
        # Longer than the worker's one-second wait for a message, but never for ever.
        timeouts = {"socket_timeout": 5, "socket_connect_timeout": 2}
        # kombu would take a semicolon in the password for the start of a second address.
        url = _verified(settings.REDIS_URL).replace(";", "%3B")
        return {"broker_url": url, "broker_transport_options": timeouts}
    FOLDER.mkdir(exist_ok=True)
    return {
        "broker_url": "folder://localhost",
        "broker_transport_options": {
            "data_folder_in": str(FOLDER),
            "data_folder_out": str(FOLDER),
            "control_folder": str(settings.DATA_DIR / "queue-control"),
        },
    }


def _verified(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    return parts._replace(query=urlencode(VERIFIED | dict(parse_qsl(parts.query)))).geturl()
