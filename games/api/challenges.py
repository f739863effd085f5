from datetime import date

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import caller
from accounts.identity import ensure_cookies
from games import days
from games.api.serializers import ChallengeListSerializer, ChallengeSerializer, DailySerializer
from games.engine.variants import VARIANTS, Variant
from games.models import Challenge
from games.selectors.challenges import has_seen
from games.selectors.sessions import attempt_to_show
from games.services import publishing

DAY_IN_PATH = OpenApiParameter("day", OpenApiTypes.DATE, OpenApiParameter.PATH)
VARIANT_IN_PATH = OpenApiParameter("variant", str, OpenApiParameter.PATH, enum=list(VARIANTS))


def challenge_or_404(day: date, variant: Variant) -> Challenge:
    challenge = publishing.opened_challenge(day, variant, timezone.now())
    if challenge is None:
        raise NotFound(
            _("No %(game)s challenge has opened on %(day)s.") % {"game": variant.name, "day": day}
        )
    return challenge


@extend_schema(operation_id="challenges_today", responses=ChallengeListSerializer)
@api_view(["GET"])
def today(request: Request) -> Response:
    """Today's challenge for each variant on offer."""
    challenges = publishing.todays_challenges(timezone.now())
    return Response(ChallengeListSerializer({"results": challenges}).data)


@extend_schema(parameters=[DAY_IN_PATH, VARIANT_IN_PATH], responses=ChallengeSerializer)
@api_view(["GET"])
def challenge(request: Request, day: date, variant: Variant) -> Response:
    """A challenge that has opened. Its seed is null until the day is settled."""
    return Response(ChallengeSerializer(challenge_or_404(day, variant)).data)


@extend_schema(parameters=[VARIANT_IN_PATH], responses=DailySerializer)
@api_view(["GET"])
def my_daily(request: Request, variant: Variant) -> Response:
    """Today's challenge with the caller's attempt, if any. It starts nothing."""
    now = timezone.now()
    ensure_cookies(request._request)
    attempt = attempt_to_show(caller(request), variant.id, now)
    todays = publishing.challenge_to_show(variant, attempt, now)
    daily = {
        "challenge": todays,
        "unranked": has_seen(caller(request), todays),
        "closes_in_ms": days.milliseconds(now, todays.closes_at),
        "session": attempt,
    }
    return Response(DailySerializer(daily).data)
