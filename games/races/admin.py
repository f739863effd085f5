from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.admin.lists import one_choice_filter
from core.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin, with_now
from games.races.models import Race
from games.races.selectors import races
from games.races.services import moderation

MODERATE = "races.moderate_race"
NOT_OVER = one_choice_filter(
    "state", ("open", _("Not over yet")), lambda: Race.objects.filter(settled_at=None)
)


@admin.register(Race)
class RaceAdmin(ReadOnlyAdmin[Race], OperationsAdmin[Race]):
    """No page here shows a seed before the race's own page does."""

    list_display = ("__str__", "kind", "opened_at", "starts_at", "rated", "cancelled_at")
    list_filter = (NOT_OVER, "kind", "variant")
    search_fields = ("id__startswith",)
    search_help_text = _("The race's id, or its first characters.")
    ordering = ("-opened_at",)
    show_full_result_count = False
    fields = ("kind", "variant", "rated", "opened_at", "starts_at", "cancelled_at")
    change_form_template = "admin/races/race.html"
    operations = (
        Operation(
            "cancel",
            _("Cancel the race"),
            _(
                "Games in progress end, nobody gets a place, and changes to ratings are taken back."
                " The racers are told, but not your reason. This cannot be undone."
            ),
            MODERATE,
            with_now(moderation.cancel),
            applies=lambda race: race.cancelled_at is None,
        ),
    )

    def details(self, request: HttpRequest, record: Race) -> dict[str, Any]:
        return {"standings": races.standings(record, timezone.now())}
