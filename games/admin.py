from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.models import Challenge


@admin.register(Challenge)
class ChallengeAdmin(admin.ModelAdmin[Challenge]):
    """Read-only, and without unsettled seeds: staff play the daily too."""

    list_display = ("date", "variant", "difficulty", "state", "players")
    list_filter = ("variant", "difficulty")
    date_hierarchy = "date"
    ordering = ("-date", "variant")
    fields = (*list_display, "opens_at", "closes_at", "settled_at", "commitment", "revealed_seed")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        return super().get_queryset(request).annotate(attempts=Count("sessions"))

    @admin.display
    def state(self, challenge: Challenge) -> str:
        now = timezone.now()
        if challenge.settled_at:
            return "Settled"
        if now < challenge.opens_at:
            return "Prepared"
        return "Open" if now < challenge.closes_at else "Closing"

    @admin.display(ordering="attempts")
    def players(self, challenge: Challenge) -> int:
        return int(challenge.attempts)  # type: ignore[attr-defined]

    @admin.display(description="Seed")
    def revealed_seed(self, challenge: Challenge) -> str:
        return challenge.public_seed or "Hidden until the day is settled"

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # ?seed__startswith= would give a seed away, one digit at a time.
        return lookup.partition("__")[0] in ("date", *self.list_filter)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Challenge | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Challenge | None = None) -> bool:
        return False
