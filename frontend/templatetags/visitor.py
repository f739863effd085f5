"""Tags for what every page says about the visitor's account."""

from datetime import date

from django import template
from django.http import HttpRequest

from accounts.notice_messages import show_notices

register = template.Library()


@register.filter
def iso_date(text: str) -> date:
    return date.fromisoformat(text)


@register.simple_tag(takes_context=True)
def add_notices_to_messages(context: template.Context) -> str:
    request: HttpRequest | None = context.get("request")
    if request and _will_be_read(request) and request.user.is_authenticated:
        show_notices(request, request.user)
    return ""


def _will_be_read(request: HttpRequest) -> bool:
    """A notice is shown once, so it is not spent on a prefetch or on a script's request."""
    return (
        request.method == "GET"
        and request.headers.get("Sec-Fetch-Mode") != "cors"
        and "Sec-Purpose" not in request.headers
    )
