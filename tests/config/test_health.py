import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils import timezone

from accounts.logins import SessionStore
from config.celery import SCHEDULE, app
from core import jobs
from core.jobs import note_failure
from games.services import settling
from games.tasks import settle_challenges
from tests.callers import Caller
from tests.pages import text_of

SETTLE = "games.tasks.settle_challenges"


def every_job_runs(*, but=None):
    for task in SCHEDULE.keys() - {but}:
        jobs.note_success(task, timezone.now())


def readiness(caller):
    reply = caller.client.get("/readyz")
    assert reply.status_code == 200
    return reply.json()


def test_every_task_is_scheduled():
    app.loader.import_default_modules()
    assert {name for name in app.tasks if not name.startswith("celery.")} == set(SCHEDULE)


def test_a_stalled_scheduler_is_degraded_but_ready(guest, clock):
    every_job_runs()
    assert readiness(guest)["status"] == "ok"
    clock.advance(minutes=6)
    assert readiness(guest)["status"] == "degraded"
    assert readiness(guest)["scheduler"] == "stalled"
    with pytest.raises(CommandError, match="No job has run"):
        call_command("check_jobs")


def test_one_failing_job_is_named_until_it_succeeds(guest, monkeypatch):
    every_job_runs()
    with monkeypatch.context() as patch:
        patch.setattr(settling, "settle_due", lambda now: 1 / 0)
        settle_challenges.apply()
    assert readiness(guest)["status"] == "degraded"
    assert readiness(guest)["jobs"] == {SETTLE: "failing"}
    with pytest.raises(CommandError, match=f"last run of {SETTLE} failed"):
        call_command("check_jobs")
    assert "Failing" in Caller("boss", is_staff=True, is_superuser=True).page("/admin/")

    settle_challenges.apply()
    assert readiness(guest)["status"] == "ok"
    call_command("check_jobs")


def test_the_admins_first_page_gives_jobs_one_line_unless_one_is_in_trouble(guest, clock):
    def in_sight():
        page = re.sub(r"(?s)</summary>.*?</details>", "", boss.page("/admin/"))
        return text_of(page), page.count('<table class="jobs">')

    boss = Caller("boss", is_staff=True, is_superuser=True)
    assert f"{len(SCHEDULE)} scheduled jobs have yet to run." in in_sight()[0]
    every_job_runs()
    text, tables = in_sight()
    assert ("Every scheduled job is on time." in text, tables) == (True, 0)
    note_failure(SETTLE, clock.now)
    text, tables = in_sight()
    assert "last succeeded Settle challenges now Failing: see the worker’s log The other" in text


def test_one_job_that_hangs_is_late_though_the_others_run(guest, clock):
    every_job_runs()
    clock.advance(minutes=6)
    every_job_runs(but=SETTLE)
    assert readiness(guest)["jobs"] == {SETTLE: "late"}


def test_a_job_that_is_still_running_is_skipped_and_not_noted_as_run(guest, monkeypatch):
    seen = []

    def run_again(now):
        seen.append(settle_challenges.apply().state)
        seen.append(readiness(guest)["jobs"][SETTLE])
        return []

    monkeypatch.setattr(settling, "settle_due", run_again)
    settle_challenges.apply()
    assert seen == ["IGNORED", "late"]


@pytest.mark.parametrize("change", ["2027-10-31T01:00", "2027-10-30T23:00"])
def test_the_schedule_does_not_pause_when_the_clocks_go_back(clock, settings, change):
    settings.TIME_ZONE = "Europe/Rome"
    clock.set("2027-10-31T00:59:55")
    last_runs = {task: when.now() for task, when in SCHEDULE.items()}
    clock.set(change)
    for task, when in SCHEDULE.items():
        assert timedelta(seconds=when.is_due(last_runs[task]).next) <= when.run_every


def test_a_login_that_cannot_be_saved_is_a_503(alice, guest, monkeypatch):
    def disk_is_full(*arguments, **options):
        raise OperationalError("database or disk is full")

    guest.client.raise_request_exception = False
    monkeypatch.setattr(SessionStore.get_model_class(), "save", disk_is_full)
    assert guest.log_in("alice").status_code == 503
    alice.client.raise_request_exception = False
    with_a_change = alice.submit("/accounts/reauthenticate/", password="correct horse battery")
    assert with_a_change.status_code == 503
