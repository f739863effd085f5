from celery import shared_task
from django.utils import timezone

from games.races.services import settling


@shared_task
def tend_races() -> None:
    settling.tend(timezone.now())
