from collections.abc import Callable
from http.cookies import SimpleCookie

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse


class CookiePrefixMiddleware:
    """Browsers share cookies between a host's ports. This renames all of ours on the way out."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.COOKIE_PREFIX:
            raise MiddlewareNotUsed
        self.get_response, self.prefix = get_response, settings.COOKIE_PREFIX

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.COOKIES = {
            name.removeprefix(self.prefix): value
            for name, value in request.COOKIES.items()
            if name.startswith(self.prefix)
        }
        response = self.get_response(request)
        plain, response.cookies = response.cookies, SimpleCookie()
        for name, cookie in plain.items():
            response.cookies[self.prefix + name] = cookie.value
            response.cookies[self.prefix + name].update(cookie)
        return response
