from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern
from django.utils.translation import gettext

from core.admin.operations import OperationsAdmin, ReadOnlyAdmin
from leaderboards import spreadsheet
from leaderboards.figures.models import RETENTION_DAYS, DayFigures

DAYS_SHOWN = 60
COLUMNS = (
    *("date", "players", "new", "returning", "guests_signed_up"),
    *(f"back_after_{days}" for days in RETENTION_DAYS),
)


@admin.register(DayFigures)
class FiguresAdmin(ReadOnlyAdmin[DayFigures], OperationsAdmin[DayFigures]):
    def get_urls(self) -> list[URLPattern]:
        """A day has no page of its own."""
        return [
            self.route("", self.changelist_view, "changelist"),
            self.route("figures.csv", self.csv_view, "csv"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        latest = list(self._newest_first(request)[:DAYS_SHOWN])
        context = self.page_context(request, gettext("Daily figures")) | {"days": latest}
        return render(request, "admin/figures/figures.html", context)

    def csv_view(self, request: HttpRequest) -> HttpResponse:
        oldest_first = self._newest_first(request).reverse()
        rows = ([getattr(day, column) for column in COLUMNS] for day in oldest_first)
        return spreadsheet.download("tens-figures.csv", [COLUMNS, *rows])

    def _newest_first(self, request: HttpRequest) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return DayFigures.objects.order_by("-date")
