"""Whole addresses, for where there is no request to take the host from."""

from django.conf import settings
from django.urls import reverse

USUAL_ADDRESS = "http://127.0.0.1:8000"


def link_to(view: str, *arguments: object) -> str:
    return (settings.PUBLIC_URL or USUAL_ADDRESS).rstrip("/") + reverse(view, args=arguments)
