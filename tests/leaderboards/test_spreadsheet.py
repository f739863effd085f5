import pytest

from leaderboards.spreadsheet import as_text

pytestmark = pytest.mark.storeless


@pytest.mark.parametrize("name", ["Mar42", "March 5", "5 June", "1-2", "5pm", "1月2日", "-ann"])
def test_a_name_that_would_become_a_date_a_time_or_a_formula_is_guarded(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Mark42", "Julia7", "May", "007bond", "_ann_", "2pac", "Oma K"])
def test_any_other_name_is_written_as_it_is(name):
    assert as_text(name) == name
