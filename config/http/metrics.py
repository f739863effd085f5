"""Prometheus metrics, for whoever holds TENS_METRICS_TOKEN. Without one, nothing is measured."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from config.http.log_lines import route_of
from config.http.logs import seconds_taken
from core import backups, jobs
from core.outbox.selectors import undelivered
from core.version import VERSION
from games.fair_play.selectors import queue
from games.selectors import overview
from games.signals import time_given_back

REQUESTS = Histogram(
    "tens_request_seconds", "Time taken to answer.", ["route", "status"], registry=None
)
GIVEN_BACK = Counter("tens_given_back_seconds", "Waits taken off players' clocks.", registry=None)


@receiver(time_given_back)
def count_time_given_back(ms: int, **kwargs: Any) -> None:
    GIVEN_BACK.inc(ms / 1000)


class MetricsMiddleware(MiddlewareMixin):
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.METRICS_TOKEN:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        REQUESTS.labels(route_of(request), response.status_code).observe(seconds_taken(request))
        return response


class SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = timezone.now()
        today = overview.todays_play(now)
        yield GaugeMetricFamily("tens_attempts_today", "Dailies begun.", today.attempts)
        yield GaugeMetricFamily("tens_finished_today", "Dailies finished.", today.finished)
        yield GaugeMetricFamily("tens_days_prepared", "With today.", overview.days_prepared(now))
        yield GaugeMetricFamily("tens_review_queue", "Games to review.", queue().count())
        ages = GaugeMetricFamily("tens_job_age_seconds", "Since it last ran.", labels=["task"])
        for run in jobs.job_runs():
            ages.add_metric([run.task], (now - run.at).total_seconds())
        yield ages
        troubled = jobs.jobs_in_trouble(now)
        yield GaugeMetricFamily("tens_jobs_in_trouble", "Failing or late.", len(troubled))
        yield GaugeMetricFamily("tens_mail_undelivered", "Tried and failed.", undelivered().count())
        if backup := backups.newest(now):
            age = backup.age(now).total_seconds()
            yield GaugeMetricFamily("tens_backup_age_seconds", "Of the newest backup.", age)
        build = GaugeMetricFamily("tens_build_info", "Always 1.", labels=["version"])
        build.add_metric([VERSION], 1)
        yield build


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, offered = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        raise Http404
    registry = CollectorRegistry()
    registry.register(SiteCollector())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REQUESTS)
        registry.register(GIVEN_BACK)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
