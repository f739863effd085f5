import logging

from celery import shared_task
from django.utils import timezone

from games.services import publishing, settling

logger = logging.getLogger(__name__)


@shared_task
def prepare_challenges() -> None:
    publishing.prepare(timezone.now())


@shared_task
def settle_challenges() -> None:
    for challenge in settling.settle_due(timezone.now()):
        logger.info("Settled %s", challenge)
