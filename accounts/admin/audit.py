from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.audit_actions import BY_CODE
from accounts.models import AuditRecord
from core.admin.operations import ReadOnlyAdmin
from core.admin.search import AnyCaseSearch


class ActionFilter(admin.SimpleListFilter):
    title, parameter_name = _("action"), "action"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        codes = AuditRecord.objects.values_list("action", flat=True).distinct()
        return sorted((code, str(BY_CODE[code].label)) for code in codes)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(action=self.value()) if self.value() else queryset


@admin.register(AuditRecord)
class AuditAdmin(AnyCaseSearch, ReadOnlyAdmin[AuditRecord]):
    list_display = fields = ("at", "who", "what", "subject", "player", "why")
    list_filter = (ActionFilter,)
    list_select_related = ("actor", "player")
    search_fields = ("actor__username", "former_actor", "player__username", "subject", "reason")
    ordering = ("-pk",)

    @admin.display(description=_("Who"))
    def who(self, record: AuditRecord) -> str:
        if record.former_actor and not record.actor:
            return _("%(name)s (deleted)") % {"name": record.former_actor}
        return str(record.actor or _("(the command line)"))

    @admin.display(ordering="action", description=_("What"))
    def what(self, record: AuditRecord) -> str:
        return f"{record.label}. {record.note}" if record.note else record.label

    @admin.display(description=_("Why"))
    def why(self, record: AuditRecord) -> str | None:
        return record.reason or None
