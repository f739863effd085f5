from typing import Any

from django.core.management import BaseCommand

from config.hosting import processes


class Command(BaseCommand):
    help = "Run Celery beat alone. More than one is safe."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        processes.beat().replace_this_process()
