from celery import shared_task
from django.utils import timezone

from leaderboards.services import announcing, champions, indexing, pace_checks, ranking, renumbering


@shared_task
def refresh_rankings() -> None:
    try:
        indexing.mend_indexes(timezone.now())
    finally:
        ranking.refresh(timezone.now())
        champions.crown_due(timezone.now())


@shared_task
def announce_news() -> None:
    announcing.announce(timezone.now())


@shared_task
def check_pacing() -> None:
    pace_checks.check_leaders(timezone.now())


@shared_task
def renumber_tables() -> None:
    renumbering.renumber()
