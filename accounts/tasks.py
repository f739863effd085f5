from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from accounts.services import players


@shared_task
def prune_guests() -> None:
    players.prune_guests(timezone.now())
    call_command("clearsessions")
