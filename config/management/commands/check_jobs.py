from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from config.http.health import check_up
from core import backups

DATABASE = {
    "away": "The database is not answering.",
    "full": "The database's disk is full.",
    "read-only": "The database is read-only.",
}
JOB = {
    "failing": "The last run of {} failed: see the worker's log.",
    "late": "{} has not finished a run on time.",
}


class Command(BaseCommand):
    help = "Fail unless every scheduled job is running well. The health check of worker and beat."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        now = timezone.now()
        if backup := backups.newest(now):
            hours = backup.age(now) / timedelta(hours=1)
            self.stdout.write(f"The last backup is {hours:.1f} hours old: {backup.path}")
        found = check_up()
        if found.database != "ok":
            raise CommandError(found.refusal or DATABASE[found.database])
        if found.stalled:
            raise CommandError("No job has run for five minutes.")
        if found.jobs:
            raise CommandError(" ".join(JOB[how].format(job) for job, how in found.jobs.items()))
        if backup and backup.is_overdue(now):
            raise CommandError("No backup has been made for two days.")
