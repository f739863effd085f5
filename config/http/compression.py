from typing import Any

from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware

ONE_PACKET = 1200


class CompressionMiddleware(GZipMiddleware):
    """Leaves alone a reply that fits one packet anyway, such as that to a move.

    Also a stream of events, which compression would hold back.
    """

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if response.is_async if response.streaming else len(response.content) < ONE_PACKET:
            return response
        return super().process_response(request, response)
