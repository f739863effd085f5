from celery import shared_task
from django.utils import timezone

from leaderboards.services import champions, indexing, ranking


@shared_task
def refresh_rankings() -> None:
    try:
        indexing.mend_indexes(timezone.now())
    finally:
        ranking.refresh(timezone.now())
        champions.crown_due(timezone.now())
