from celery import shared_task
from django.utils import timezone

from core.outbox import services


@shared_task
def deliver_mail() -> None:
    services.deliver_due(timezone.now)
