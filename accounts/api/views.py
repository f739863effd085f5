from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import selectors
from accounts.api.authentication import caller


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def export(request: Request) -> Response:
    """Everything stored about the caller."""
    return Response(selectors.everything_about(caller(request)))
