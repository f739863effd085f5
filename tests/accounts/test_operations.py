"""What an operation of the admin says that it did."""

import pytest

from accounts.community.models import Site
from tests.callers import Caller, ban


@pytest.fixture
def boss(daily):
    return Caller("boss", is_staff=True, is_superuser=True)


def said(boss, record, operation, **fields):
    page = boss.page(boss.do(record, operation, **fields).url)
    [outcome] = [words for words in ("Done:", "nothing was changed") if words in page]
    return outcome


def test_done_is_said_for_a_change_and_its_second_click_and_for_nothing_else(boss, alice, clock):
    assert said(boss, alice.player, "rename", name=" alice ") == "nothing was changed"
    for _ in range(2):
        assert said(boss, alice.player, "rename", name="alicia") == "Done:"
    assert said(boss, Site(pk=1), "identity", name="Tens") == "nothing was changed"
    ban(alice.player)
    assert said(boss, alice.player, "ban") == "nothing was changed"
    clock.advance(minutes=1)
    assert said(boss, alice.player, "rename", name="alicia") == "nothing was changed"
