from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from games.selectors.overview import scheduler_is_stalled


class Command(BaseCommand):
    help = "Fail unless a scheduled job has run lately. The health check of worker and beat."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if scheduler_is_stalled(timezone.now()):
            raise CommandError("No job has run for five minutes.")
