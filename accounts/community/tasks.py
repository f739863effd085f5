from celery import shared_task
from django.utils import timezone

from accounts.community.services import posting


@shared_task
def deliver_posts() -> None:
    posting.deliver_due(timezone.now)
