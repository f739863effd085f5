from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import ngettext

from core.admin.lists import queue_filter
from core.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin, with_now
from core.admin.search import AnyCaseSearch
from games.admin.challenges import UNRANKED
from games.clock_text import exact_score_text
from games.selectors.timelines import timeline
from leaderboards.models import Entry, Verdict
from leaderboards.selectors.results import MODERATE, replayable, review_queue
from leaderboards.services import moderation


@admin.register(Entry)
class ResultAdmin(AnyCaseSearch, ReadOnlyAdmin[Entry], OperationsAdmin[Entry]):
    list_display = ("id", "player", "why_marked", "challenge", "outcome", "verdict", "ranked")
    list_display_links = ("id", "player")
    list_filter = (queue_filter(review_queue), "verdict", "challenge__variant")
    list_select_related = ("player", "challenge")
    search_fields = ("player__username",)
    ordering = ("-pk",)
    show_full_result_count = False
    fields = ("player", "challenge", "outcome", "verdict", "ranked", "why_marked")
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
            "The result leaves the review queue, and is ranked unless something else bars it:"
            " a ban, no account, or staff having seen the deal.",
            MODERATE,
            partial(moderation.decide, verdict=Verdict.APPROVED),
            applies=lambda entry: entry.needs_review or entry.verdict == Verdict.DISQUALIFIED,
        ),
        Operation(
            "disqualify",
            "Disqualify",
            "The result leaves the review queue, the leaderboard and its seasons."
            " The player is told, but not your reason.",
            MODERATE,
            partial(moderation.decide, verdict=Verdict.DISQUALIFIED),
            applies=lambda entry: entry.verdict != Verdict.DISQUALIFIED,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).prefetch_related("reports")

    def details(self, request: Any, record: Entry) -> dict[str, Any]:
        may_see = replayable(record.session_id, request.user)
        return {
            "reports": record.reports.select_related("reporter"),
            "steps": timeline(record.session).steps() if may_see else None,
        }

    @admin.display(ordering="sort_key")
    def outcome(self, entry: Entry) -> str:
        if entry.won:
            return f"Won in {exact_score_text(entry.score_ms)}"
        text = ngettext(
            "%(cards)d card in %(score)s", "%(cards)d cards in %(score)s", entry.cleared
        )
        return text % {"cards": entry.cleared, "score": exact_score_text(entry.score_ms)}

    @admin.display(boolean=True, ordering="listed")
    def ranked(self, entry: Entry) -> bool:
        return entry.listed

    @admin.display(description="Why it was marked")
    def why_marked(self, entry: Entry) -> str | None:
        reasons = [report.reason for report in entry.reports.all()]
        if not reasons:
            return entry.signs or None
        text = ngettext(
            "Reported %(count)d time: “%(reason)s”",
            "Reported %(count)d times, for example: “%(reason)s”",
            len(reasons),
        )
        return f"{entry.signs} {text % {'count': len(reasons), 'reason': reasons[0]}}".strip()
