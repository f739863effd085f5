from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin
from games.admin.challenges import UNRANKED, with_now
from games.clock_text import score_text
from games.selectors.timelines import timeline
from leaderboards.models import Entry, Verdict
from leaderboards.selectors.results import MODERATE, replayable, review_queue
from leaderboards.services import moderation


class QueueFilter(admin.SimpleListFilter):
    title = parameter_name = "queue"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("waiting", "Waiting for review")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        return queryset & review_queue() if self.value() else queryset


@admin.register(Entry)
class ResultAdmin(ReadOnlyAdmin[Entry], OperationsAdmin[Entry]):
    list_display = ("id", "player", "challenge", "outcome", "verdict", "listed", "signs")
    list_display_links = ("id", "player")
    list_filter = (QueueFilter, "verdict", "challenge__variant")
    list_select_related = ("player", "challenge")
    search_fields = ("player__username",)
    ordering = ("-pk",)
    show_full_result_count = False
    fields = ("player", "challenge", "outcome", "verdict", "listed", "signs")
    change_form_template = "admin/leaderboards/result.html"
    operations = (
        Operation(
            "look",
            "Show replay and timings",
            f"They give away cards of a day that is not settled. {UNRANKED}",
            MODERATE,
            with_now(moderation.look_at_game),
            form=forms.Form,
            reveals="steps",
        ),
        Operation(
            "restore",
            "Approve or restore",
            "The result stands on every board and season, and leaves the review queue.",
            MODERATE,
            partial(moderation.decide, verdict=Verdict.APPROVED),
            applies=lambda entry: entry.needs_review or entry.verdict == Verdict.DISQUALIFIED,
        ),
        Operation(
            "disqualify",
            "Disqualify",
            "The result leaves every board and season, and the player is told.",
            MODERATE,
            partial(moderation.decide, verdict=Verdict.DISQUALIFIED),
            applies=lambda entry: entry.verdict != Verdict.DISQUALIFIED,
        ),
    )

    def details(self, request: Any, record: Entry) -> dict[str, Any]:
        may_see = replayable(record.session_id, request.user)
        return {
            "reports": record.reports.select_related("reporter"),
            "steps": timeline(record.session).steps() if may_see else None,
        }

    @admin.display(ordering="sort_key")
    def outcome(self, entry: Entry) -> str:
        return f"{'Won' if entry.won else f'{entry.cleared} cards'} in {score_text(entry.score_ms)}"
