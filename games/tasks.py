from celery import shared_task
from django.utils import timezone

from games.services import publishing, settling


@shared_task
def prepare_challenges() -> None:
    publishing.prepare(timezone.now())


@shared_task
def settle_challenges() -> None:
    settling.settle_due(timezone.now())
