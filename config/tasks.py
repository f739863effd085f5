from pathlib import Path

from celery import shared_task
from django.db import connection
from django.utils import timezone

from config.backups import keeping


@shared_task
def tend_backups() -> None:
    if connection.vendor == "sqlite":
        keeping.tend(Path(connection.settings_dict["NAME"]), timezone.now())
