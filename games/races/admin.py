from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from core.admin.lists import one_choice_filter, queue_filter
from core.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin, with_now
from core.admin.search import AnyCaseSearch
from games.models import Verdict
from games.races.models import Race, Racer, Role
from games.races.selectors import history, races
from games.races.services import moderation
from games.screening import Sign
from games.selectors.timelines import timeline

MODERATE = "races.moderate_race"
NOT_OVER = one_choice_filter(
    "state", ("open", "Not over yet"), lambda: Race.objects.filter(settled_at=None)
)


@admin.register(Race)
class RaceAdmin(ReadOnlyAdmin[Race], OperationsAdmin[Race]):
    """No page here shows a seed before the race's own page does."""

    list_display = ("__str__", "kind", "opened_at", "starts_at", "rated", "cancelled_at")
    list_filter = (NOT_OVER, "kind", "variant")
    search_fields = ("id__startswith",)
    search_help_text = "The race's id, or its first characters."
    ordering = ("-opened_at",)
    show_full_result_count = False
    fields = ("kind", "variant", "rated", "opened_at", "starts_at", "cancelled_at")
    change_form_template = "admin/races/race.html"
    operations = (
        Operation(
            "cancel",
            "Cancel the race",
            "Games in progress end, nobody gets a place, and changes to ratings are taken back."
            " The racers are told, but not your reason. This cannot be undone.",
            MODERATE,
            with_now(moderation.cancel),
            applies=lambda race: race.cancelled_at is None,
        ),
    )

    def details(self, request: HttpRequest, record: Race) -> dict[str, Any]:
        return {"standings": races.standings(record, timezone.now())}


@admin.register(Racer)
class RacerAdmin(AnyCaseSearch, ReadOnlyAdmin[Racer], OperationsAdmin[Racer]):
    list_display = ("id", "name", "why_marked", "race", "place", "verdict")
    list_display_links = ("id", "name")
    list_filter = (queue_filter(history.review_queue), "verdict")
    list_select_related = ("player", "race")
    search_fields = ("player__username",)
    ordering = ("-pk",)
    show_full_result_count = False
    fields = ("player", "race", "place", "verdict", "why_marked")
    change_form_template = "admin/races/racer.html"
    operations = (
        Operation(
            "restore",
            "Approve or restore",
            "The game leaves the review queue, and counts for its place and for ratings.",
            MODERATE,
            with_now(partial(moderation.judge, verdict=Verdict.APPROVED)),
            applies=lambda racer: racer.needs_review or racer.verdict == Verdict.DISQUALIFIED,
        ),
        Operation(
            "disqualify",
            "Disqualify",
            "The game goes to last place, and the race is rated again."
            " The racer is told, but not your reason.",
            MODERATE,
            with_now(partial(moderation.judge, verdict=Verdict.DISQUALIFIED)),
            applies=lambda racer: racer.verdict != Verdict.DISQUALIFIED,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Racer]:
        finished = super().get_queryset(request).filter(role=Role.RACING, pace__isnull=False)
        return finished.prefetch_related("reports")

    def details(self, request: HttpRequest, record: Racer) -> dict[str, Any]:
        """The moves name cards, so they wait until nobody can still play the deal."""
        session = record.session if record.race.settled_at else None
        return {
            "reports": record.reports.select_related("reporter"),
            "steps": session and timeline(session).steps(),
        }

    @admin.display(description="Why it was marked")
    def why_marked(self, racer: Racer) -> str | None:
        reports = [f"Reported: “{report.reason}”" for report in racer.reports.all()[:3]]
        return " ".join([*(Sign(sign).label for sign in racer.signs), *reports]) or None
