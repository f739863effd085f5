"""The admin lists tournaments, and leads to the pages that a league's owner uses too."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from core.admin.operations import ReadOnlyAdmin
from leaderboards.tournaments.models import Tournament
from leaderboards.tournaments.selectors.tournaments import RUN


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin[Tournament]):
    list_display = ("name", "league", "starts_at", "confirmed_at", "cancelled_at")
    list_select_related = ("league",)
    ordering = ("-starts_at",)

    def has_view_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return request.user.has_perm(RUN)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(RUN)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return redirect("new-tournament")

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if found := self.has_view_permission(request) and self.get_object(request, object_id):
            return redirect("run-tournament", found.pk)
        return super().change_view(request, object_id, *args, **kwargs)
