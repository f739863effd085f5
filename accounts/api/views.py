from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request

from accounts import selectors
from accounts.api.authentication import caller
from core.streaming import json_stream


@extend_schema(responses=OpenApiTypes.OBJECT)
@api_view(["GET"])
def export(request: Request) -> HttpResponseBase:
    """Everything stored about the caller."""
    return json_stream(selectors.export_of(caller(request)))
