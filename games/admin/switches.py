from functools import partial

from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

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
            _("Switch the daily off"),
            _(
                "Takes effect now, or tomorrow if someone has begun today's. Practice"
                " stays, and days"
                " without a daily break no streak."
            ),
            EDIT,
            partial(with_now(editing.switch), on=False),
            applies=lambda daily: daily.on,
        ),
        Operation(
            "on",
            _("Switch the daily on"),
            _("Today's deal opens at once."),
            EDIT,
            partial(with_now(editing.switch), on=True),
            applies=lambda daily: not daily.on,
        ),
    )

    @admin.display(description=_("Daily"))
    def daily(self, switch: DailySwitch) -> str:
        return gettext("On") if switch.on else gettext("Off")
