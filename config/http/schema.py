"""What the OpenAPI schema cannot work out from the views."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse

from games.api.serializers import ErrorSerializer

ANY_REQUEST = {
    400: "Malformed input.",
    401: "The token is wrong or revoked.",
    403: "The site is for members, or the caller may not read this.",
    404: "It does not exist, has not opened, or is someone else's.",
    429: "Too many requests; see Retry-After.",
    503: "The database is away, or the server is too busy; see Retry-After.",
}
ANY_WRITE = {
    403: "The CSRF token is missing or wrong, or the caller may not do this.",
    408: "The body took too long to arrive.",
    409: "It cannot be done as things stand; `detail` says why.",
    413: "The body is over 256 KB.",
    415: "The body is not JSON.",
}


class SchemaWithErrors(AutoSchema):
    """Adds the errors that any route can give."""

    def get_auth(self) -> list[Any]:
        # Visitors and guests need no login.
        tokens: list[Any] = [{"token": []}] if self.method == "GET" else []
        return [{"cookies": []}, *tokens, {}]

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        errors = ANY_REQUEST if self.method == "GET" else ANY_REQUEST | ANY_WRITE
        describe: Any = self._get_response_for_code
        shared = {
            str(status): describe(OpenApiResponse(ErrorSerializer, why), status)
            for status, why in errors.items()
        }
        return dict(sorted((shared | super()._get_response_bodies(direction)).items()))
