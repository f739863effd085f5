from celery import shared_task
from django.utils import timezone

from accounts.outbox import posting, services


@shared_task
def deliver_mail() -> None:
    services.deliver_due(timezone.now)


@shared_task
def deliver_posts() -> None:
    posting.deliver_due(timezone.now)
