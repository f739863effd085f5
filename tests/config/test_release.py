"""The version, the databases that it refuses, and what a host is told of backups."""

import re
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder

from config import cli
from config.stores import fitness
from core.models import Release
from core.version import VERSION
from tests.callers import Caller
from tests.config.test_health import every_job_runs
from tests.pages import text_of
from tests.sites import ROOT


@pytest.fixture
def boss(daily):
    return Caller("boss", is_staff=True, is_superuser=True)


@pytest.fixture
def add_backup(settings, tmp_path):
    settings.BACKUP_DIR, settings.METRICS_TOKEN = tmp_path, "sesame"
    ending = ".dump" if connection.vendor == "postgresql" else ""
    return lambda name: (tmp_path / f"{name}{ending}").touch()


def metrics(caller):
    return caller.client.get("/metrics", headers={"Authorization": "Bearer sesame"}).text


def check_afresh(monkeypatch):
    monkeypatch.setattr(fitness, "_found_fit", set())
    # Closing it would end the test's transaction.
    monkeypatch.setattr(connections["default"], "close", lambda: None)
    fitness.check_first_connection(connection)


@pytest.mark.storeless
@pytest.mark.parametrize("words", [["--version"], ["version"], ["serve", "--version"]])
def test_the_command_gives_the_version_that_heads_the_changelog(words, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tens", *words])
    cli.main()
    headings = re.findall(r"^## (\d\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    assert capsys.readouterr().out == f"{headings[0]}\n"


def test_the_admin_the_metrics_and_the_database_have_the_version(boss, add_backup):
    assert f"Tens {VERSION}." in boss.page("/admin/")
    assert f'tens_build_info{{version="{VERSION}"}} 1.0' in metrics(boss)
    assert Release.objects.get().version == VERSION


def test_a_newer_releases_database_is_refused_by_name(db, monkeypatch):
    Release.objects.create(version="2.99.0")
    check_afresh(monkeypatch)
    Release.objects.create(version="10.0.0")
    refusal = f"written by Tens 10.0.0, and this is Tens {VERSION}. Install that or a later one"
    with pytest.raises(CommandError, match=refusal):
        check_afresh(monkeypatch)


def test_so_is_that_of_a_later_checkout_with_the_same_number(db, monkeypatch):
    MigrationRecorder(connection).record_applied("games", "9999_later")
    with pytest.raises(CommandError, match=r"a later build of .* games\.9999_later"):
        check_afresh(monkeypatch)


def test_the_last_backups_age_is_told_and_two_days_are_too_many(boss, add_backup, clock):
    for name in ("2026-12-30T030000Z-nightly", "2027-01-01T030000Z-nightly"):
        add_backup(name)
    add_backup("2027-01-01T110000Z-replaced")
    every_job_runs()
    call_command("check_jobs", stdout=(said := StringIO()))
    assert "The last backup is 9.0 hours old" in said.getvalue()
    assert "tens_backup_age_seconds 32400.0" in metrics(boss)
    page = " ".join(text_of(boss.page("/admin/")).split())
    assert ("Last backup: 9 hours ago." in page, "for two days" in page) == (True, False)

    clock.advance(hours=40)
    every_job_runs()
    with pytest.raises(CommandError, match="No backup has been made for two days"):
        call_command("check_jobs")
    assert "No backup has been made for two days" in boss.page("/admin/")


def test_a_site_with_no_backups_of_its_own_raises_no_alarm(boss, add_backup):
    every_job_runs()
    call_command("check_jobs")
    assert "tens_backup_age_seconds" not in metrics(boss)
    assert "errornote" not in boss.page("/admin/")


def test_the_privacy_page_gives_the_days_only_where_the_site_makes_the_backups(guest, add_backup):
    promise = "keep a deleted player for up to 7 days"
    assert (promise in guest.page("/privacy/")) == (connection.vendor == "sqlite")
    add_backup("2027-01-01T030000Z-nightly")
    assert promise in guest.page("/privacy/")
    assert "\nDAYS_KEPT=7\n" in (ROOT / "config/backups/dumps.sh").read_text()
