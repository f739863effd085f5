from collections.abc import Callable
from http.cookies import SimpleCookie

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class CookiePrefixMiddleware(MiddlewareMixin):
    """Browsers share cookies between a host's ports. This renames all of ours on the way out."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.COOKIE_PREFIX:
            raise MiddlewareNotUsed
        super().__init__(get_response)
        self.prefix = settings.COOKIE_PREFIX

    def process_request(self, request: HttpRequest) -> None:
        request.COOKIES = {
            name.removeprefix(self.prefix): value
            for name, value in request.COOKIES.items()
            if name.startswith(self.prefix)
        }

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        plain, response.cookies = response.cookies, SimpleCookie()
        for name, cookie in plain.items():
            response.cookies[self.prefix + name] = cookie.value
            response.cookies[self.prefix + name].update(cookie)
        return response
