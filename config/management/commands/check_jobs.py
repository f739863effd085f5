from typing import Any

from django.core.management import BaseCommand, CommandError

from config.http.health import check_up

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
        found = check_up()
        if found.database != "ok":
            raise CommandError(DATABASE[found.database])
        if found.stalled:
            raise CommandError("No job has run for five minutes.")
        if found.jobs:
            raise CommandError(" ".join(JOB[how].format(job) for job, how in found.jobs.items()))
