import pytest

from tests.drills.stack import Stack
from tests.stores import Postgres, Redis, new_database


@pytest.fixture(scope="session")
def postgres():
    with Postgres(durable=True) as postgres:
        yield postgres


@pytest.fixture(scope="session")
def migrated(tmp_path_factory, postgres):
    """The name of a database that Compose's own command has migrated."""
    url = new_database(postgres.url)
    with Redis() as redis:
        Stack(tmp_path_factory.mktemp("migrated"), postgres, redis, url).start("migrate")
    return url.rpartition("/")[2]


@pytest.fixture
def database_url(postgres, migrated):
    return new_database(postgres.url, migrated)


@pytest.fixture
def stack(tmp_path, postgres, database_url):
    """Migrated, with nothing of ours running."""
    with Redis() as redis:
        stack = Stack(tmp_path, postgres, redis, database_url)
        try:
            yield stack
        finally:
            stack.kill(*stack.processes)
            for log in tmp_path.glob("*.log"):
                lines = [
                    line for line in log.read_text().splitlines() if "tens.requests" not in line
                ]
                print(log.name, *lines[-15:], sep="\n")
