from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from core.outbox import services


class OutboxBackend(BaseEmailBackend):
    """Django's EMAIL_BACKEND. The worker delivers through OUTBOX_EMAIL_BACKEND."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            services.queue(message, timezone.now())
        return len(email_messages)
