import pytest

from frontend.race_charts import lead_chart, rating_chart
from games.races.seats import Seat

pytestmark = pytest.mark.storeless


def finisher(*pace):
    seat = Seat._make([None] * len(Seat._fields))
    return seat._replace(pace=[[0, 0], *pace], status="won", score_ms=pace[-1][0])


def test_the_lead_changes_only_by_getting_ahead_and_ends_at_the_win():
    winner = finisher([3000, 2], [6000, 4], [8000, 6])
    early_leader = finisher([1000, 2], [9000, 4], [10_000, 6])
    chart = lead_chart([winner, early_leader])
    assert [series.led_ms for series in chart.series] == [2000, 5000]
    assert chart.spells == [(1, 10, 50), (0, 60, 20)]


def test_an_undo_can_hand_the_lead_over():
    chart = lead_chart([finisher([2000, 2], [9000, 6]), finisher([1000, 4], [7000, 0], [9500, 6])])
    assert [series.led_ms for series in chart.series] == [2000, 6000]


def test_there_is_no_chart_of_one_game_or_of_no_cards():
    assert lead_chart([finisher([1000, 2])]) is None
    assert lead_chart([finisher([0, 0]), finisher([0, 0])]) is None


def test_a_rating_fills_its_plot():
    assert rating_chart([1500, 1600, 1550]).points == "0.00,100.00 50.00,0.00 100.00,50.00"
