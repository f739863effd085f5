import pytest

from leaderboards.roles import ORGANISERS
from tests.callers import Caller, staff
from tests.organising import Cup


@pytest.fixture
def olga(daily):
    return staff("olga", ORGANISERS)


@pytest.fixture
def cleo(daily):
    return Caller("cleo")


@pytest.fixture
def cup(olga, alice, bob, cleo, clock):
    return Cup(clock, olga).among(olga, alice, bob, cleo)
