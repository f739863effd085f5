from base64 import urlsafe_b64decode
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from cryptography.hazmat.primitives.asymmetric import ec
from django.middleware.csrf import get_token
from django.urls import path
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.identity import ensure_cookies, guest_key, starting_player
from games.api.serializers import validated
from leaderboards.progress.reminders import push
from leaderboards.progress.reminders.models import Reminder
from leaderboards.progress.reminders.services import subscribing

AUTH_BYTES = 16
_zones = cache(available_timezones)


class KeysSerializer(serializers.Serializer[Any]):
    p256dh = serializers.CharField(max_length=128)
    auth = serializers.CharField(max_length=32)

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        try:
            point, auth = (urlsafe_b64decode(f"{attrs[name]}==") for name in ("p256dh", "auth"))
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            auth = point = b""
        if len(auth) != AUTH_BYTES or not point.startswith(b"\x04"):
            raise serializers.ValidationError(_("These are not the keys of a push subscription."))
        return attrs


class SubscribingSerializer(serializers.Serializer[Any]):
    hour = serializers.IntegerField(min_value=0, max_value=23, allow_null=True)
    zone = serializers.CharField(help_text="Such as Europe/Paris.")
    about_challenges = serializers.BooleanField(default=False)
    endpoint = serializers.CharField(max_length=2000, help_text="From the PushSubscription.")
    keys = KeysSerializer()

    def validate_zone(self, name: str) -> str:
        if zone := next((zone for zone in _zones() if zone.lower() == name.lower()), None):
            return zone
        raise serializers.ValidationError(_("That is not the name of a time zone."))

    def validate_endpoint(self, endpoint: str) -> str:
        if not push.is_push_service(endpoint):
            raise serializers.ValidationError(
                _(
                    "Reminders go only through the push services of Chrome, Firefox, Safari"
                    " and Edge."
                )
            )
        return endpoint


class RemindersSerializer(serializers.Serializer[Any]):
    public_key = serializers.CharField(help_text="The applicationServerKey to subscribe with.")
    hour = serializers.IntegerField(allow_null=True)
    about_challenges = serializers.BooleanField()
    endpoints = serializers.ListField(child=serializers.CharField(), help_text="Of their browsers.")
    failing = serializers.ListField(
        child=serializers.CharField(), help_text="The endpoints that the last push did not reach."
    )
    asked_here = serializers.BooleanField(help_text="Whether they were turned on in this browser.")


@extend_schema(methods=["GET", "DELETE"], request=None, responses={200: RemindersSerializer})
@extend_schema(methods=["POST"], request=SubscribingSerializer, responses=RemindersSerializer)
@api_view(["GET", "POST", "DELETE"])
def reminders(request: Request) -> Response:
    """The caller's reminders: read them, set them and add this browser, or switch them all off."""
    player = caller(request)
    if request.method == "POST":
        wishes = validated(SubscribingSerializer, request.data)
        browser = ensure_cookies(request._request)
        with starting_player(request._request) as player:
            subscribing.subscribe(
                player, timezone.now(), browser=browser, language=get_language(), **wishes
            )
    elif request.method == "DELETE":
        subscribing.switch_off(player)
    own = Reminder.objects.filter(player=player).first()
    live, here = list(own.live_subscriptions) if own else [], guest_key(request._request)
    found = {
        "public_key": subscribing.signing_key().public,
        "hour": own and own.hour,
        "about_challenges": bool(own and own.about_challenges),
        "endpoints": [each.endpoint for each in live],
        "failing": [each.endpoint for each in live if each.failures],
        "asked_here": bool(own and own.subscriptions.filter(browser=here).exists()),
    }
    # For the service worker, which cannot read cookies.
    headers = {"X-CSRFToken": get_token(request._request), "Cache-Control": "no-store"}
    return Response(RemindersSerializer(found).data, headers=headers)


urlpatterns = [path("me/reminders/", reminders)]
