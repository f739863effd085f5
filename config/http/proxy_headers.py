"""The outer middleware: where a request really came from, and what every reply carries."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

from config.http import hosts
from config.http.errors import unknown_host
from config.http.language import early_refusal

POLICY = "; ".join(
    [
        "default-src 'self'",
        # Suits and icons are data: masks in the style sheets.
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
    ]
)
# These concern pages, or files that can change. A first visit would get each some 40 times.
NEEDLESS_ON_A_PART = ("Cross-Origin-Opener-Policy", "Referrer-Policy", "ETag", "Last-Modified")


def _is_hashed_part(request: HttpRequest, response: HttpResponse) -> bool:
    """A script, style sheet or font with its hash in its name, which a browser keeps for good."""
    is_part = request.path.endswith((".js", ".css", ".woff2"))
    return is_part and "immutable" in response.get("Cache-Control", "")


class EdgeMiddleware(MiddlewareMixin):
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(get_response)
        self.public = urlsplit(settings.PUBLIC_URL)

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not hosts.is_known(request):
            return early_refusal(unknown_host, request)
        if self.public.netloc and hosts.is_page_at_a_second_name(request):
            return HttpResponseRedirect(settings.PUBLIC_URL + request.get_full_path())
        self._see_past_proxies(request)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _is_hashed_part(request, response):
            for name in NEEDLESS_ON_A_PART:
                del response[name]
        else:
            framers = "self" if response.get("X-Frame-Options") == "SAMEORIGIN" else "none"
            response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors '{framers}'"
        return response

    def _see_past_proxies(self, request: HttpRequest) -> None:
        if self.public.netloc:
            # Links and cookies see only the public address, whatever the proxy forwards.
            request.META |= {"HTTP_HOST": self.public.netloc, "wsgi.url_scheme": self.public.scheme}
        if settings.TRUSTED_PROXIES:
            # Each proxy appends the address that it saw. Further left is the caller's own word.
            hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
            with suppress(IndexError, ValueError):
                request.META["REMOTE_ADDR"] = str(
                    ip_address(hops[-settings.TRUSTED_PROXIES].strip())
                )
