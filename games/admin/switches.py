from typing import Any

from django.contrib import admin
from django.utils import timezone

from accounts.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin
from games.admin.challenges import EDIT
from games.models import DailySwitch
from games.services import editing


def _switch(*, on: bool) -> Any:
    return lambda actor, daily, reason: editing.switch(actor, daily, timezone.now(), reason, on=on)


@admin.register(DailySwitch)
class SwitchAdmin(ReadOnlyAdmin[DailySwitch], OperationsAdmin[DailySwitch]):
    list_display = fields = ("variant", "daily")
    ordering = ("pk",)
    operations = (
        Operation(
            "off",
            "Switch the daily off",
            "Takes effect now, or tomorrow if someone has begun today's. Practice stays, and days"
            " without a daily break no streak.",
            EDIT,
            _switch(on=False),
            applies=lambda daily: daily.on,
        ),
        Operation(
            "on",
            "Switch the daily on",
            "Today's deal opens at once.",
            EDIT,
            _switch(on=True),
            applies=lambda daily: not daily.on,
        ),
    )

    @admin.display
    def daily(self, switch: DailySwitch) -> str:
        return "On" if switch.on else "Off"
