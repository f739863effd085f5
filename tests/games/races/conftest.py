import pytest

from tests.callers import Caller


@pytest.fixture
def cleo(daily):
    return Caller("cleo")
