"""A move that gets a 503 keeps the time that it waited, for when it is sent again.

The database may be what is away, and another process may get the repeat. So the server's
measurement travels in a signed cookie, which holds for that very request alone.
"""

from datetime import timedelta
from hashlib import sha256
from wsgiref.types import WSGIEnvironment

from django.core import signing
from django.http import parse_cookie

from config.http.errors import RETRY_SECONDS
from games import game_clock

COOKIE = "tens_wait"
KEPT_SECONDS = 60


def receipt(environ: WSGIEnvironment) -> tuple[bytes, bytes]:
    """The header that a refusal carries."""
    now = game_clock.stamp()
    waited_ms = game_clock.ms_between(environ[game_clock.ARRIVAL], now)
    value = _signer(environ).sign_object([waited_ms / 1000, now.at.timestamp()])
    limits = f"Path={environ['PATH_INFO']}; Max-Age={KEPT_SECONDS}; HttpOnly; SameSite=Lax"
    return b"Set-Cookie", f"{COOKIE}={value}; {limits}".encode()


def restore_arrival(environ: WSGIEnvironment) -> None:
    """Of the time since the refusal, only the pause that the server asked for counts."""
    if COOKIE not in (cookies := environ.get("HTTP_COOKIE", "")):
        return
    try:
        waited, refused_at = _signer(environ).unsign_object(parse_cookie(cookies).get(COOKIE, ""))
    except signing.BadSignature:
        return
    arrival = environ[game_clock.ARRIVAL]
    pause = min(max(0, arrival.at.timestamp() - refused_at), RETRY_SECONDS)
    environ[game_clock.ARRIVAL] = arrival._replace(
        at=arrival.at - timedelta(seconds=waited + pause)
    )


def _signer(environ: WSGIEnvironment) -> signing.Signer:
    body = sha256(environ["wsgi.input"].getvalue()).hexdigest()
    return signing.Signer(salt=f"{COOKIE}:{environ['PATH_INFO']}:{body}")
