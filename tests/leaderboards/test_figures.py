import csv
from datetime import date, timedelta

from accounts.models import Player
from leaderboards.figures.models import DayFigures
from leaderboards.figures.tasks import roll_up_figures
from leaderboards.roles import ORGANISERS
from tests.callers import Caller, staff
from tests.history import played
from tests.pages import text_of

FIRST = date(2026, 11, 25)
# The days on which each played, counted from the first.
DAYS = {"ann": [0, 1, 7, 30], "ben": [0, 1], "cat": [0], "dev": [0, 2], "eve": [1, 2]}


def test_new_returning_and_retention_are_rolled_up_charted_and_exported(daily):
    for name, offsets in DAYS.items():
        player = Player.objects.create(username=name)
        for offset in offsets:
            for variant in ("tens", "nines"):
                played(player, FIRST + timedelta(days=offset), variant=variant)
    for _ in range(3):
        roll_up_figures()
    assert DayFigures.objects.latest("date").date == date(2026, 12, 31)

    olga = staff("olga", ORGANISERS)
    rows = list(csv.reader(olga.page("/admin/figures/dayfigures/figures.csv").splitlines()))
    assert rows[1] == ["2026-11-25", "4", "4", "0", "0", "2", "1", "1"]
    assert rows[2] == ["2026-11-26", "3", "1", "2", "0", "1", "0", "0"]
    assert rows[-1] == ["2026-12-31", "0", "0", "0", "0", "", "", ""]
    page = olga.page("/admin/figures/dayfigures/")
    assert "60% of new players were back after 1 day 20%" in text_of(page)
    assert "26 Nov: 3" in page


def test_only_someone_who_had_played_as_a_guest_counts_as_one_who_signed_up(guest, clock):
    guest.win(clock)
    guest.sign_up("convert")
    direct = Caller()
    direct.sign_up("direct")
    direct.win(clock)
    clock.advance(days=1)
    roll_up_figures()
    assert DayFigures.objects.values_list("players", "guests_signed_up").get() == (2, 1)
