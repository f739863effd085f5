from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from config.http.errors import RETRY_SECONDS
from games.selectors.overview import scheduler_is_stalled
from leaderboards.index import redis_answers


@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    """Ready while the database answers: play goes on without Redis and without the scheduler."""
    try:
        stalled = scheduler_is_stalled(timezone.now())
    except Error:
        body = {"status": "unavailable", "database": "away"}
        return JsonResponse(body, status=503, headers={"Retry-After": str(RETRY_SECONDS)})
    parts = {"database": "ok", "scheduler": "stalled" if stalled else "ok"}
    if settings.REDIS_URL:
        parts["redis"] = "ok" if redis_answers() else "away"
    return JsonResponse({"status": "ok" if {*parts.values()} == {"ok"} else "degraded"} | parts)
