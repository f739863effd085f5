from django import forms
from django.contrib import admin

from accounts.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin, with_now
from accounts.outbox import services
from accounts.outbox.models import Mail


@admin.register(Mail)
class MailAdmin(ReadOnlyAdmin[Mail], OperationsAdmin[Mail]):
    list_display = ("subject", "recipient", "state", "queued_at", "tries", "error")
    fields = (*list_display, "due_at")
    ordering = ("-pk",)
    operations = (
        Operation(
            "retry",
            "Try again now",
            "The worker tries it again within a few seconds. Once delivered, it leaves this list.",
            "outbox.change_mail",
            with_now(services.try_again),
            applies=lambda mail: mail.error,
            form=forms.Form,
        ),
    )

    @admin.display(ordering="due_at")
    def state(self, mail: Mail) -> str:
        if mail.due_at is None:
            return "Given up"
        return "Failed, will try again" if mail.error else "Waiting"
