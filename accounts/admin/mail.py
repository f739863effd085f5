from django import forms
from django.contrib import admin
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import audit_actions
from accounts.models import Player
from accounts.services import audit
from core.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin
from core.outbox import services
from core.outbox.models import Mail


@transaction.atomic
def _try_again(actor: Player, mail: Mail) -> None:
    if services.try_again(mail, timezone.now()):
        audit.record(actor, audit_actions.SENT_MAIL_AGAIN, mail.subject[:100])


@admin.register(Mail)
class MailAdmin(ReadOnlyAdmin[Mail], OperationsAdmin[Mail]):
    list_display = ("subject", "recipient", "state", "queued_at", "tries", "error")
    fields = (*list_display, "due_at")
    ordering = ("-pk",)
    operations = (
        Operation(
            "retry",
            _("Try again now"),
            _(
                "The worker tries it again within a few seconds. Once delivered, it"
                " leaves this list."
            ),
            "outbox.change_mail",
            _try_again,
            applies=lambda mail: mail.error,
            form=forms.Form,
        ),
    )

    @admin.display(ordering="due_at", description=_("State"))
    def state(self, mail: Mail) -> str:
        if mail.due_at is None:
            return str(_("Given up"))
        return str(_("Failed, will try again") if mail.error else _("Waiting"))
