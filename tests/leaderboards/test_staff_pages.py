"""What a moderator is shown, and the trace that an export leaves."""

import csv

import pytest

from accounts.models import AuditRecord
from accounts.services import players
from leaderboards import spreadsheet
from leaderboards.models import Entry
from leaderboards.roles import MODERATORS
from tests.callers import Caller, staff

RESULTS = "/admin/leaderboards/entry/"


@pytest.fixture
def moderator(daily):
    return staff("mona", MODERATORS)


@pytest.fixture
def entry(daily, clock):
    Caller("Zoë").resign_after(clock, moves=1, seconds=5)
    return Entry.objects.get()


def test_the_queue_shows_a_reports_reason_even_after_the_reporter_has_gone(moderator, entry, bob):
    bob.post(f"results/{entry.session_id}/report/", {"reason": "Too neat"})
    players.erase(bob.player)
    assert "Reported 1 time: “Too neat”" in moderator.page("/admin/fair_play/review/?queue=waiting")
    assert (
        "since been deleted"
        in moderator.client.get(f"{RESULTS}{entry.pk}/change/", follow=True).text
    )


@pytest.mark.parametrize(
    "listing", [RESULTS, "/admin/fair_play/review/", "/admin/accounts/auditrecord/"]
)
def test_a_search_finds_a_name_in_any_case(moderator, entry, listing):
    moderator.judge(entry, "disqualified")
    assert "Zoë" in moderator.page(f"{listing}?q=ZOË")
    assert "Zoë" not in moderator.page(f"{listing}?q=ZOÉ")


def test_an_export_is_in_the_audit_log(moderator, entry, daily):
    moderator.client.get(f"/admin/leaderboards/tally/{daily.pk}/results.csv").getvalue()
    record = AuditRecord.objects.get()
    assert str(record) == "Exported CSV: Tens, 2027-01-01"
    assert record.actor == moderator.player


def test_an_export_keeps_ties_across_its_pieces(daily, clock, monkeypatch):
    monkeypatch.setattr(spreadsheet, "ROWS_AT_ONCE", 2)
    for name, seconds in {"ann": 1, "ben": 2, "cat": 2, "dan": 3}.items():
        Caller(name).resign_after(clock, moves=1, seconds=seconds)
    rows = csv.reader("".join(spreadsheet.results_csv(daily)).splitlines()[1:])
    assert [row[:2] for row in rows] == [["1", "ann"], ["2", "ben"], ["2", "cat"], ["4", "dan"]]
