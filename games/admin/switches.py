from functools import partial

from django.contrib import admin

from core.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin, with_now
from games.admin.challenges import EDIT
from games.models import DailySwitch
from games.services import editing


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
            partial(with_now(editing.switch), on=False),
            applies=lambda daily: daily.on,
        ),
        Operation(
            "on",
            "Switch the daily on",
            "Today's deal opens at once.",
            EDIT,
            partial(with_now(editing.switch), on=True),
            applies=lambda daily: not daily.on,
        ),
    )

    @admin.display
    def daily(self, switch: DailySwitch) -> str:
        return "On" if switch.on else "Off"
