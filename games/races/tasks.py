from celery import shared_task
from django.utils import timezone

from games.races.services import hosting, settling


@shared_task
def tend_races() -> None:
    now = timezone.now()
    try:
        settling.tend(now)
    finally:
        hosting.forget_closed_rooms(before=now - settling.UNRACED_ROOM_KEPT)
