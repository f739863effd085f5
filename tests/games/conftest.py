from datetime import date

import pytest

from games.models import Challenge
from games.services import publishing
from leaderboards.roles import EDITORS
from tests.callers import staff


@pytest.fixture
def editor(daily):
    return staff("edith", EDITORS)


@pytest.fixture
def tomorrow(daily):
    publishing.publish(daily.rules, [date(2027, 1, 2)])
    return Challenge.objects.get(date=date(2027, 1, 2))
