from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from core.admin.lists import one_choice_filter
from core.admin.operations import ReadOnlyAdmin
from core.admin.search import AnyCaseSearch
from games.fair_play.models import Review
from games.fair_play.selectors import JUDGE, queue


class LeadsToEvidence(AnyCaseSearch, ReadOnlyAdmin[Any]):
    """A list of rows that have a `session`. Each opens on the site, where organisers judge too."""

    show_full_result_count = False

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if found := self.has_view_permission(request) and self.get_object(request, object_id):
            return redirect("evidence", found.session_id)
        return super().change_view(request, object_id, *args, **kwargs)


@admin.register(Review)
class ReviewAdmin(LeadsToEvidence):
    list_display = ("game", "player", "why_marked", "verdict", "opened_at")
    list_filter = (
        one_choice_filter("queue", ("waiting", _("Waiting for review")), queue),
        "session__verdict",
    )
    list_select_related = ("session__player", "session__challenge")
    search_fields = ("session__player__username",)
    ordering = ("-opened_at",)

    def has_view_permission(self, request: HttpRequest, obj: Review | None = None) -> bool:
        return request.user.has_perm(JUDGE)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        return super().get_queryset(request).prefetch_related("reports")

    @admin.display(description=_("Game"))
    def game(self, review: Review) -> str:
        return review.session.occasion.title

    @admin.display(description=_("Player"))
    def player(self, review: Review) -> str:
        return review.session.occasion.player_name

    @admin.display(description=_("Verdict"))
    def verdict(self, review: Review) -> str:
        return review.session.get_verdict_display()

    @admin.display(description=_("Why it was marked"))
    def why_marked(self, review: Review) -> str | None:
        sentences = review.sign_labels
        if reports := review.reports.all():
            text = ngettext(
                "Reported %(count)d time: “%(reason)s”",
                "Reported %(count)d times, for example: “%(reason)s”",
                len(reports),
            )
            sentences.append(text % {"count": len(reports), "reason": reports[0].reason})
        return " ".join(sentences) or None
