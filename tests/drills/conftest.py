import pytest

from tests.drills.stack import Stack
from tests.stores import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres(durable=True) as postgres:
        yield postgres


@pytest.fixture
def stack(tmp_path, postgres):
    """Migrated, with nothing of ours running."""
    with Redis() as redis:
        stack = Stack(tmp_path, postgres, redis)
        try:
            stack.start("migrate")
            yield stack
        finally:
            stack.kill(*stack.processes)
            for log in tmp_path.glob("*.log"):
                lines = [
                    line for line in log.read_text().splitlines() if "tens.requests" not in line
                ]
                print(log.name, *lines[-15:], sep="\n")
