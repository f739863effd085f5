from celery import shared_task
from django.utils import timezone

from leaderboards.tournaments.services import settling


@shared_task
def tend_tournaments() -> None:
    settling.tend(timezone.now())
