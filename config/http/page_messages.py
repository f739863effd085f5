from django.contrib.messages.middleware import MessageMiddleware
from django.http import HttpRequest


class PageMessageMiddleware(MessageMiddleware):
    """The API shows no messages, so a move need not set up their storage."""

    def process_request(self, request: HttpRequest) -> None:
        if not request.path_info.startswith("/api/v1/"):
            super().process_request(request)
