from typing import Any

from django.core.management import BaseCommand

from config.hosting import processes
from config.stores import fitness


class Command(BaseCommand):
    help = "Run Celery beat alone. More than one is safe."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        fitness.check_before_starting()
        processes.beat().replace_this_process()
