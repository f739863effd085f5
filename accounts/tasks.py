from celery import shared_task
from django.utils import timezone

from accounts.services import players


@shared_task
def prune_guests() -> None:
    players.prune_guests(timezone.now())
    players.prune_logins(timezone.now())
