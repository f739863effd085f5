from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

DEEPEST = 10
TOO_DEEP = ngettext_lazy(
    "The JSON is nested too deeply: %(most)d level at most.",
    "The JSON is nested too deeply: %(most)d levels at most.",
    "most",
)


class StrictJSONParser(JSONParser):
    """Takes UTF-8 objects only, whatever charset the request claims."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            body = super().parse(stream, media_type, {"encoding": "utf-8"})
        except RecursionError:
            raise ParseError(TOO_DEEP % {"most": DEEPEST}) from None
        if _is_deeper_than(DEEPEST, body):
            raise ParseError(TOO_DEEP % {"most": DEEPEST})
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        return body


def _is_deeper_than(levels: int, value: Any) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(levels - 1, item) for item in inner)


class FirstChoice(BaseContentNegotiation):
    """The API speaks JSON alone, so Accept has nothing to choose between."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser | None:
        media_type = request.content_type.partition(";")[0].strip().lower()
        return next((parser for parser in parsers if parser.media_type == media_type), None)

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
