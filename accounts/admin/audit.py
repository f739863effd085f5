from django.contrib import admin

from accounts.models import AuditRecord
from core.admin.operations import ReadOnlyAdmin
from core.admin.search import AnyCaseSearch


@admin.register(AuditRecord)
class AuditAdmin(AnyCaseSearch, ReadOnlyAdmin[AuditRecord]):
    list_display = fields = ("at", "who", "action", "subject", "player", "reason")
    list_filter = ("action",)
    list_select_related = ("actor", "player")
    search_fields = ("actor__username", "former_actor", "player__username", "subject", "reason")
    ordering = ("-pk",)

    def who(self, record: AuditRecord) -> str:
        return str(record.actor or f"{record.former_actor} (deleted)")
