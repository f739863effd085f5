from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from django.utils import timezone
from tqdm import tqdm

from leaderboards.services import demo

MOST_PLAYERS, MOST_DAYS = 5_000_000, 400


class Command(BaseCommand):
    help = "Fill an empty, migrated site with demo players, their results and their races."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=200)
        parser.add_argument("--days", type=int, default=7, help="how many, counting today")

    def handle(self, *args: Any, players: int, days: int, **options: Any) -> None:
        if not (1 <= players <= MOST_PLAYERS and 1 <= days <= MOST_DAYS):
            raise CommandError(f"Ask for 1 to {MOST_PLAYERS:,} players and 1 to {MOST_DAYS} days.")
        migrations = MigrationExecutor(connection)
        if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
            raise CommandError("The database is not ready: run `tens migrate` first.")
        total = demo.rows_to_write(players, days)
        try:
            with tqdm(
                total=total, unit=" rows", delay=0.2, disable=not options["verbosity"]
            ) as bar:
                league = demo.fill(players, days, timezone.now(), bar.update)
        except demo.SiteInUse as problem:
            raise CommandError(problem) from None
        self.stdout.write(f"Added {players:,} demo players, with results for {days} day(s).")
        self.stdout.write(f"Join their league at {reverse('invitation', args=[league.invitation])}")
