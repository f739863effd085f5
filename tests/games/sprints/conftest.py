from random import Random
from types import SimpleNamespace

import pytest

from core.allowance import Allowance
from games.sprints.services import settling, starting


@pytest.fixture(autouse=True)
def repeatable_sprints(monkeypatch):
    chance = Random(1)
    seeds = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(starting, "secrets", seeds)
    # Or how busy the machine is would decide which runs a page settles.
    monkeypatch.setattr(settling, "_FOR_OTHERS", Allowance(1, burst_seconds=60))
