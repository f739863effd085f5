from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.hosting import listening, processes
from config.stores import fitness


class Command(BaseCommand):
    help = "Run the web server alone."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        listening.add_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        fitness.check_before_starting()
        processes.web(listening.free_address(host, port), port).replace_this_process()
