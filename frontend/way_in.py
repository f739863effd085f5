"""How the people in a hall reach a page from their phones."""

from typing import NamedTuple
from urllib.parse import urlsplit

import qrcode
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from qrcode.image.svg import SvgPathFillImage

from core.validators import is_loopback


class Address(NamedTuple):
    # As it is read from a wall and typed.
    short: str
    # It leads to whichever computer opens it.
    is_local: bool


def address_of(request: HttpRequest, path: str) -> Address:
    link = urlsplit(link_for_others(request, path))
    is_local = is_loopback(link.geturl()) or link.hostname == "0.0.0.0"
    return Address(link.netloc + link.path.rstrip("/"), is_local)


def link_for_others(request: HttpRequest, path: str) -> str:
    """The site's public address, even where the host has come by another."""
    if settings.PUBLIC_URL and not is_loopback(settings.PUBLIC_URL):
        return settings.PUBLIC_URL.rstrip("/") + path
    return request.build_absolute_uri(path)


def qr_code(request: HttpRequest, path: str) -> HttpResponse:
    link = link_for_others(request, path)
    # With its mask chosen, the library need not try all eight.
    code = qrcode.make(link, image_factory=SvgPathFillImage, border=3, mask_pattern=0)
    return HttpResponse(code.to_string(), content_type="image/svg+xml")
