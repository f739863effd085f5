"""Settings and URLs of the real site, with an idle stream, and a page that describes its caller."""

import asyncio
from importlib import import_module

from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path

from config.settings import *  # noqa: F403

ROOT_URLCONF = __name__


def idle(request):
    async def events():
        yield "data: open\n\n"
        await asyncio.sleep(600)

    headers = import_module("games.races.api.events").HEADERS
    return StreamingHttpResponse(events(), content_type="text/event-stream", headers=headers)


def caller(request):
    for_log_ins = import_module("allauth.account.adapter").get_adapter().get_client_ip(request)
    addresses = [request.META["REMOTE_ADDR"], for_log_ins]
    return JsonResponse({"addresses": addresses, "url": request.build_absolute_uri()})


def __getattr__(name):
    if name != "urlpatterns" and not name.startswith("handler"):
        raise AttributeError(name)
    found = getattr(import_module("config.urls"), name)
    added = [path("idle/", idle), path("caller/", caller)]
    return [*added, *found] if name == "urlpatterns" else found
