"""Answers a form that is sent twice as it was answered the first time, without running it again.

Django masks the CSRF token afresh for each page, so two posts with the same address and fields
come from one filling-in of one form. A form that succeeds ends in a redirect, and that redirect
with its cookies is the receipt. The cookies matter: a browser drops the reply to the first click,
which may be the one that logged it in.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from http.cookies import SimpleCookie

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.http import escape_leading_slashes

RECEIPT_SECONDS = 60
# How long a repeat holds a thread while the first post is still at work.
WAIT_SECONDS = 1.0
POLL_SECONDS = 0.025
# How long it is sent round again in all. Browsers give up after 16 to 20 redirects.
PATIENCE_SECONDS = 12
# Frees a form whose process died while running it.
CLAIM_SECONDS = 60


@dataclass(frozen=True)
class Receipt:
    fingerprint: str
    status: int
    location: str
    cookies: SimpleCookie

    def reply(self) -> HttpResponse:
        response = HttpResponseRedirect(self.location, status=self.status)
        response.cookies = self.cookies
        return response


class FormReceiptMiddleware:
    """Goes before the session's and CSRF middleware, since logging in changes both cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_form(request):
            return self.get_response(request)
        browser = request.COOKIES[settings.CSRF_COOKIE_NAME]
        files = [(file.name, file.size) for _, each in request.FILES.lists() for file in each]
        fingerprint = _digest(request.get_full_path(), list(request.POST.lists()), files)
        claim = f"form-claim:{_digest(browser, fingerprint)}"
        if (busy_since := _take(claim)) is not None:
            return _still_at_work(request, busy_since)
        try:
            receipt: Receipt | None = cache.get(_receipt_key(browser))
            if receipt and receipt.fingerprint == fingerprint:
                return receipt.reply()
            response = self.get_response(request)
            _keep_receipt(browser, fingerprint, response)
            return response
        finally:
            cache.delete(claim)


def _is_form(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and not request.path.startswith("/api/")
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and "csrfmiddlewaretoken" in request.POST
    )


def _digest(*facts: object) -> str:
    """Keyed with the site's secret, since the fields may hold a password."""
    return salted_hmac(__name__, ascii(facts), algorithm="sha256").hexdigest()


def _receipt_key(browser: str) -> str:
    """One for each browser: after any other form, the same one again is meant anew."""
    return f"form-receipt:{_digest(browser)}"


def _take(claim: str) -> float | None:
    """Returns None once the claim is ours, or else the time at which its holder took it."""
    deadline = time.monotonic() + WAIT_SECONDS
    while not cache.add(claim, time.time(), CLAIM_SECONDS):
        if time.monotonic() >= deadline:
            taken_at: float | None = cache.get(claim)
            return taken_at
        time.sleep(POLL_SECONDS)
    return None


def _keep_receipt(browser: str, fingerprint: str, response: HttpResponse) -> None:
    if response.status_code not in (HTTPStatus.FOUND, HTTPStatus.SEE_OTHER):
        return
    receipt = Receipt(fingerprint, response.status_code, response["Location"], response.cookies)
    # The repeat brings the old CSRF cookie or the new one, as this reply was dropped or not.
    renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
    for cookie in {browser, renewed.value if renewed else browser}:
        cache.set(_receipt_key(cookie), receipt, RECEIPT_SECONDS)


def _still_at_work(request: HttpRequest, since: float) -> HttpResponse:
    if time.time() - since < PATIENCE_SECONDS:
        # The browser posts again by itself, and other requests have the thread in between.
        here = escape_leading_slashes(request.get_full_path())
        return HttpResponseRedirect(here, preserve_request=True)
    page = render_to_string("still_working.html", {"user_unknown": True})
    return HttpResponse(page, status=HTTPStatus.CONFLICT)
