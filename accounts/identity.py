"""Who is asking: an account by Django's login, or a guest by a cookie of their own.

A visitor gets the cookie with the first page, and a row only on starting a game. So a visit costs
no write, and two racing first requests make one guest.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language

from accounts import logins, selectors
from accounts.logins import account_of
from accounts.models import Player
from accounts.services import players

BROWSER_COOKIE = "tens_browser"
# Readable by scripts, which keep each player's saved games apart by it, even offline.
ACCOUNT_COOKIE = "tens_account"
# Says that this browser's guest has games. If it is there after a log-in, the two crossed.
GUEST_COOKIE = "tens_guest"
# In META: the API token that the request came with. Such a request must change nothing.
TOKEN = "tens.token"
_SEND_COOKIE = "tens.send_browser_cookie"
_GUEST_PLAYED = "tens.guest_played"
_MERGED = "tens.guest_merged"
_GUEST = "tens.guest"


def guest_key(request: HttpRequest) -> str | None:
    token = request.COOKIES.get(BROWSER_COOKIE)
    return sha256(token.encode()).hexdigest() if token else None


def current_player(request: HttpRequest) -> Player | None:
    if token := request.META.get(TOKEN):
        owner: Player = token.player
        return owner
    if account := account_of(request):
        return account
    guest: Player | None = request.META.get(_GUEST)
    key = None if guest else guest_key(request)
    return selectors.guest_with_key(key) if key else guest


def read_together(requests: Sequence[HttpRequest]) -> None:
    """Spares current_player() its queries: one reads all their logins, and one all their guests."""
    logins.read_together([request.session for request in requests])
    keys = {
        request: key
        for request in requests
        if not request.session.session_key and (key := guest_key(request))
    }
    guests = selectors.guests_with_keys(keys.values()) if keys else {}
    for request, key in keys.items():
        request.META[_GUEST] = guests.get(key)


@contextmanager
def starting_player(request: HttpRequest) -> Iterator[Player]:
    """A transaction in which to add a game for the caller, who becomes a guest if need be.

    A merge of that guest waits for it, so the game is never left behind.
    """
    with transaction.atomic():
        yield account_of(request) or _guest(request)


def _guest(request: HttpRequest) -> Player:
    request.META[_GUEST_PLAYED] = True
    return players.ensure_guest(ensure_cookies(request), get_language())


def ensure_cookies(request: HttpRequest) -> str:
    """Have the reply set or renew the cookies that playing needs. Returns the guest key."""
    get_token(request)
    request.COOKIES[BROWSER_COOKIE] = request.COOKIES.get(BROWSER_COOKIE) or secrets.token_hex(32)
    request.META[_SEND_COOKIE] = True
    return guest_key(request) or ""


class IdentityCookieMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        request.META[_MERGED] = _merge_late_guest(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        merged = request.META.get(_MERGED)
        if merged or request.META.get(_GUEST_PLAYED):
            set_cookie(response, GUEST_COOKIE, "" if merged else "1", httponly=True)
        if request.META.get(_SEND_COOKIE):
            set_cookie(response, BROWSER_COOKIE, request.COOKIES[BROWSER_COOKIE], httponly=True)
        # An error may mean that the session cannot be read.
        if request.session.accessed and response.status_code < 400:
            account = request.session.get(SESSION_KEY, "")
            if account != request.COOKIES.get(ACCOUNT_COOKIE, ""):
                set_cookie(response, ACCOUNT_COOKIE, account, httponly=False)
        return response


def _merge_late_guest(request: HttpRequest) -> bool:
    """For a game that was begun in one tab in the instant that another logged in."""
    if not (GUEST_COOKIE in request.COOKIES and settings.SESSION_COOKIE_NAME in request.COOKIES):
        return False
    # If the database is away, the view says so, and the cookie stays for the next request.
    with suppress(DatabaseError):
        account, key = account_of(request), guest_key(request)
        if account and key and selectors.guest_with_key(key):
            players.merge_guest(key, account)
        return account is not None
    return False


def set_cookie(response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE if value else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=httponly,
        samesite="Lax",
    )
