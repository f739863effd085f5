"""Queueing and delivering. A worker that dies in mid-send may send that mail twice."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from email import message_from_bytes
from email.message import Message
from smtplib import SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.core import mail as django_mail
from django.db.models import QuerySet

from core.outbox.addresses import mailable
from core.outbox.models import Mail

logger = logging.getLogger(__name__)
MOST_A_RUN = 20
# Longer than any one try, so that two workers never have the same mail in hand.
CLAIMED_FOR = timedelta(minutes=2)
LONGEST_WAIT = timedelta(minutes=5)
TRIED_FOR = timedelta(days=1)
KEPT_FOR = timedelta(days=7)


def queue(message: django_mail.EmailMessage, now: datetime) -> None:
    """Raises ValueError for an address that cannot be mailed, while the sender can be told."""
    recipients = [mailable(recipient) for recipient in message.recipients()]
    source = message.message().as_bytes().decode()
    same = {"sender": message.from_email, "subject": str(message.subject), "source": source}
    Mail.objects.bulk_create(
        Mail(recipient=recipient, queued_at=now, due_at=now, **same) for recipient in recipients
    )


def deliver_due(clock: Callable[[], datetime]) -> None:
    """Takes a clock, since a slow mail server makes one run last."""
    for mail in each_claimed(Mail.objects.all(), clock):
        _deliver(mail, clock)
    for mail in Mail.objects.filter(due_at=None, queued_at__lt=clock() - KEPT_FOR)[:MOST_A_RUN]:
        mail.delete()


def each_claimed(rows: QuerySet[Any], clock: Callable[[], datetime]) -> Iterator[Any]:
    """Those that are due. Each is claimed just before its turn, so that only one worker has it."""
    for row in rows.filter(due_at__lte=clock()).order_by("tries", "pk")[:MOST_A_RUN]:
        if rows.filter(pk=row.pk, due_at=row.due_at).update(due_at=clock() + CLAIMED_FOR):
            yield row


def try_again(mail: Mail, now: datetime) -> bool:
    """False if it had not failed."""
    return bool(Mail.objects.filter(pk=mail.pk).exclude(error="").update(due_at=now, error=""))


def _deliver(mail: Mail, clock: Callable[[], datetime]) -> None:
    row = Mail.objects.filter(pk=mail.pk)
    try:
        django_mail.get_connection(settings.OUTBOX_EMAIL_BACKEND).send_messages([_Stored(mail)])
    except (OSError, ValueError) as error:
        logger.error("%s was not delivered (%s): see the outbox", mail, type(error).__name__)
        due_at = _next_try(mail, error, clock())
        row.update(tries=mail.tries + 1, due_at=due_at, error=f"{type(error).__name__}: {error}")
    else:
        row.delete()


def _next_try(mail: Mail, error: Exception, now: datetime) -> datetime | None:
    # In SMTP, a code from 500 up is a refusal for good.
    no_such_recipient = isinstance(error, SMTPRecipientsRefused) and any(
        code >= 500 for code, _ in error.recipients.values()
    )
    if no_such_recipient or now - mail.queued_at >= TRIED_FOR:
        return None
    return now + wait_after(mail.tries + 1)


def wait_after(tries: int) -> timedelta:
    return min(timedelta(seconds=2 ** min(tries, 10)), LONGEST_WAIT)


class _Parsed(Message):
    def as_bytes(self, unixfrom: bool = False, policy: Any = None, linesep: str = "\n") -> bytes:
        """Django's SMTP back end asks for its own line ends."""
        return super().as_bytes(unixfrom, self.policy.clone(linesep=linesep))


class _Stored(django_mail.EmailMessage):
    def __init__(self, mail: Mail) -> None:
        super().__init__(mail.subject, from_email=mail.sender, to=[mail.recipient])
        self.source = mail.source

    def message(self) -> Any:
        return message_from_bytes(self.source.encode(), _Parsed)
