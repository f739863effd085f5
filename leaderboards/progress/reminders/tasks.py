from celery import shared_task
from django.utils import timezone

from leaderboards.progress.reminders.services import sending


@shared_task
def send_reminders() -> None:
    sending.send_due(timezone.now())
