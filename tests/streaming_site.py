"""Settings and URLs of the real site, with an idle stream added for the front door to hold."""

import asyncio
from importlib import import_module

from django.http import StreamingHttpResponse
from django.urls import path

from config.settings import *  # noqa: F403

ROOT_URLCONF = __name__


def idle(request):
    async def events():
        yield "data: open\n\n"
        await asyncio.sleep(600)

    return StreamingHttpResponse(events(), content_type="text/event-stream")


def __getattr__(name):
    if name != "urlpatterns" and not name.startswith("handler"):
        raise AttributeError(name)
    found = getattr(import_module("config.urls"), name)
    return [path("idle/", idle), *found] if name == "urlpatterns" else found
