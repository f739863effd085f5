from typing import Any

from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.community.services import tokens
from accounts.models import Player
from core.validators import validate_one_line


class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=60, validators=[validate_one_line])
    made_at = serializers.DateTimeField(read_only=True)
    used_on = serializers.DateField(read_only=True, allow_null=True)


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Shown this once.")


class TokenListSerializer(serializers.Serializer[Any]):
    results = TokenSerializer(many=True)


def _account(request: Request) -> Player:
    player = caller(request)
    if player is None or player.is_guest:
        raise PermissionDenied(_("Tokens need an account."), "account_needed")
    return player


@extend_schema(methods=["GET"], responses=TokenListSerializer)
@extend_schema(methods=["POST"], request=TokenSerializer, responses={201: NewTokenSerializer})
@api_view(["GET", "POST"])
def own_tokens(request: Request) -> Response:
    """The caller's read-only tokens, or a new one."""
    player = _account(request)
    if request.method != "POST":
        return Response(TokenListSerializer({"results": player.tokens.order_by("pk")}).data)
    wish = TokenSerializer().run_validation(request.data)
    token, text = tokens.make(player, wish["name"], timezone.now())
    return Response({**TokenSerializer(token).data, "token": text}, status=201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def revoke_token(request: Request, id: int) -> Response:
    """Revoke one of the caller's tokens."""
    tokens.revoke(_account(request), id)
    return Response(status=204)


urlpatterns = [path("me/tokens/", own_tokens), path("me/tokens/<int:id>/", revoke_token)]
