from typing import NamedTuple

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from config.http.errors import RETRY_SECONDS
from config.stores import trouble
from config.stores.fitness import UnfitDatabase
from core import jobs
from leaderboards.index import redis_answers


class Checkup(NamedTuple):
    database: str
    # The jobs that are in trouble, each "failing" or "late".
    jobs: dict[str, str]
    stalled: bool = False
    # Why Tens will not use a database that answers.
    refusal: str = ""


def check_up() -> Checkup:
    now = timezone.now()
    try:
        with trouble.a_limited_wait():
            database = trouble.state_of_database()
            return Checkup(database, jobs.jobs_in_trouble(now), jobs.scheduler_is_stalled(now))
    except UnfitDatabase as refusal:
        return Checkup("away", {}, refusal=str(refusal))
    except Error as error:
        return Checkup(trouble.state_shown_by(error), {})


@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    """Ready while the database could take a move: play goes on without Redis and without jobs."""
    found = check_up()
    if found.database != "ok":
        body = {"status": "unavailable", "database": found.database}
        return JsonResponse(body, status=503, headers={"Retry-After": str(RETRY_SECONDS)})
    parts = {
        "database": "ok",
        "data_folder": trouble.state_of_data_folder(),
        "scheduler": "stalled" if found.stalled else "failing" if found.jobs else "ok",
    }
    if settings.REDIS_URL:
        parts["redis"] = "ok" if redis_answers() else "away"
    status = "ok" if {*parts.values()} == {"ok"} else "degraded"
    return JsonResponse({"status": status, **parts, "jobs": found.jobs})
