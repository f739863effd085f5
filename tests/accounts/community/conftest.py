import pytest

from leaderboards.roles import ORGANISERS
from tests.callers import Caller, staff


@pytest.fixture
def olga(daily):
    return staff("olga", ORGANISERS)


@pytest.fixture
def boss(daily):
    return Caller("boss", is_staff=True, is_superuser=True)
