from celery import shared_task
from django.utils import timezone

from leaderboards.figures import services


@shared_task
def roll_up_figures() -> None:
    services.roll_up(timezone.now())
