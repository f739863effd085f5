from celery import shared_task
from django.utils import timezone

from games.sprints.services import settling, tidying


@shared_task
def tend_sprints() -> None:
    try:
        settling.settle_due(timezone.now())
    finally:
        tidying.tidy(timezone.now())
