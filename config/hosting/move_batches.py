"""Answering several moves at once, behind the same guards as any other request.

Django's handler nests each middleware in the next, so it takes one request from end to end. This
calls the same middleware's hooks and the same view's checks, but stops each request half-way, so
that all share one read of their logins, one of their games and one commit.
"""

from collections.abc import Callable, Iterator, Sequence
from contextvars import Context
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, MiddlewareNotUsed
from django.core.handlers.exception import response_for_exception
from django.core.handlers.wsgi import WSGIRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import cached_property
from django.utils.log import log_response
from django.utils.module_loading import import_string
from rest_framework.response import Response

from accounts import identity
from config.hosting import wsgi_bridge
from config.hosting.wsgi_bridge import Reply
from games.api import sessions
from games.services import moving

Hooks = list[tuple[int, Callable[..., Any]]]


class Guards:
    """The hooks of settings.MIDDLEWARE, each with its depth, in Django's order."""

    def __init__(self) -> None:
        self._layers: list[MiddlewareMixin] = []
        for name in settings.MIDDLEWARE:
            if name not in settings.MIDDLEWARE_NOT_FOR_MOVES:
                self._add(name)
        self.depth = len(self._layers)
        self.on_request, self.on_view = self._hooks("request"), self._hooks("view")
        self.on_exception = self._hooks("exception")[::-1]
        self.on_response = self._hooks("response")[::-1]

    def _add(self, name: str) -> None:
        kind = import_string(name)
        if kind.__call__ is not MiddlewareMixin.__call__:
            raise ImproperlyConfigured(
                f"Moves cannot pass through {name}. Write it as the hooks of a MiddlewareMixin,"
                " or add it to MIDDLEWARE_NOT_FOR_MOVES."
            )
        try:
            self._layers.append(kind(lambda request: None))
        except MiddlewareNotUsed:
            return

    def _hooks(self, stage: str) -> Hooks:
        found = (getattr(layer, f"process_{stage}", None) for layer in self._layers)
        return [(depth, hook) for depth, hook in enumerate(found, 1) if hook]


class Passage:
    """One request on its way through the guards and back."""

    def __init__(self, environ: WSGIEnvironment, guards: Guards) -> None:
        self.request, self._guards = WSGIRequest(environ), guards
        self.turn: moving.Turn | None = None
        # Once it has one, it goes no further in.
        self.response: HttpResponse | None = None
        self._depth = 0
        # Of its own, for the request's id and language.
        self._context = Context()

    def enter(self) -> None:
        self._step(self._pass_request_hooks)

    def admit(self) -> None:
        self._step(self._pass_view_hooks)
        self._step(self._in_the_view, self._take_turn)

    def fail(self, error: Exception) -> None:
        self._step(self._on_exception, error)

    def reply(self) -> Reply:
        self._step(self._in_the_view, lambda: self.turn and sessions.reply_to(self.turn))
        return self._context.run(self._leave)

    def _step(self, step: Callable[..., HttpResponse | None], *arguments: Any) -> None:
        if self.response is None:
            self.response = self._context.run(self._caught, step, *arguments)

    def _caught(self, step: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return step(*arguments)
        except Exception as error:
            return response_for_exception(self.request, error)

    def _pass_request_hooks(self) -> Any:
        for self._depth, hook in self._guards.on_request:  # noqa: B020
            if refusal := hook(self.request):
                return refusal
        self._depth = self._guards.depth
        self.request.resolver_match = self.request.META[wsgi_bridge.MATCH]
        return None

    def _pass_view_hooks(self) -> Any:
        match = self.request.META[wsgi_bridge.MATCH]
        for _, hook in self._guards.on_view:
            if refusal := hook(self.request, match.func, match.args, match.kwargs):
                return refusal
        return None

    @cached_property
    def _view(self) -> Any:
        """As REST framework's dispatch() sets it up."""
        match = self.request.META[wsgi_bridge.MATCH]
        view = match.func.cls(args=match.args, kwargs=match.kwargs)
        view.request = view.initialize_request(self.request)
        view.headers = view.default_response_headers
        return view

    def _take_turn(self) -> None:
        self._view.initial(self._view.request)
        self.turn = sessions.turn_of(self._view.request, **self._view.kwargs)

    def _in_the_view(self, step: Callable[[], Any]) -> Any:
        try:
            try:
                response = step()
            except Exception as error:
                response = self._view.handle_exception(error)
        except Exception as error:
            return self._on_exception(error)
        if response is not None:
            self._view.finalize_response(self._view.request, response)
        return response.render() if isinstance(response, Response) else response

    def _on_exception(self, error: Exception) -> Any:
        for _, hook in self._guards.on_exception:
            if response := hook(self.request, error):
                return response
        raise error

    def _leave(self) -> Reply:
        request, response = self.request, self.response
        assert response is not None
        for depth, hook in self._guards.on_response:
            if depth <= self._depth:
                response = self._caught(hook, request, response)
        if response.status_code >= 400:
            about = (response.reason_phrase, request.path)
            log_response("%s: %s", *about, response=response, request=request)
        return wsgi_bridge.whole(response)


def answer(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    """Yields them in groups as their replies may go, beginning with all that share the commit."""
    for passage in passages:
        passage.enter()
    _read_callers([passage for passage in passages if passage.response is None])
    for passage in passages:
        passage.admit()
    refused = [passage for passage in passages if passage.turn is None]
    admitted = {passage.turn: passage for passage in passages if passage.turn}
    groups = moving.make_moves(list(admitted))
    yield refused + [admitted[turn] for turn in next(groups)]
    for turns in groups:
        yield [admitted[turn] for turn in turns]


def _read_callers(passages: Sequence[Passage]) -> None:
    try:
        identity.read_together([passage.request for passage in passages])
    except (OperationalError, InterfaceError) as outage:
        # Or each in turn would wait for the database.
        for passage in passages:
            passage.fail(outage)
    except Exception:
        # Each then reads its own, and whichever caused this fails alone.
        return
