from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from core.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin
from games.models import Challenge
from leaderboards.models import Season, Tally
from leaderboards.services import moderation
from leaderboards.spreadsheet import results_csv

RECOMPUTE = "leaderboards.recompute_tables"
SOON = _("The worker does it within a few seconds.")


@admin.register(Tally)
class DayAdmin(ReadOnlyAdmin[Tally], OperationsAdmin[Tally]):
    list_display = fields = ("challenge", "count")
    list_filter = ("challenge__variant",)
    list_select_related = ("challenge",)
    ordering = ("-challenge__date", "challenge")
    change_form_template = "admin/leaderboards/day.html"
    operations = (
        Operation(
            "recompute",
            _("Recompute the day"),
            format_lazy(
                "{} {}",
                _("Rebuilds its ranks and seasons from its results. Points that are final stay."),
                SOON,
            ),
            RECOMPUTE,
            moderation.recompute_day,
        ),
    )

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/results.csv", self.csv_view, "csv"), *super().get_urls()]

    def csv_view(self, request: Any, pk: int) -> StreamingHttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        challenge = get_object_or_404(Challenge, pk=pk)
        moderation.record_export(request.user, challenge)
        download = f'attachment; filename="{challenge.variant}-{challenge.date}.csv"'
        return StreamingHttpResponse(
            results_csv(challenge),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": download},
        )


@admin.register(Season)
class SeasonAdmin(ReadOnlyAdmin[Season], OperationsAdmin[Season]):
    list_display = ("__str__", "players")
    list_filter = ("variant", "period")
    ordering = ("-start", "variant")
    operations = (
        Operation(
            "recompute",
            _("Recompute the season"),
            format_lazy("{} {}", _("Adds up its days' points again."), SOON),
            RECOMPUTE,
            moderation.recompute_season,
        ),
    )
