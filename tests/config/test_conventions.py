import pytest
from django.core.management import call_command


def test_no_migration_is_pending(db):
    call_command("makemigrations", check=True, dry_run=True)


@pytest.mark.storeless
def test_the_schema_is_valid_and_has_the_fixed_routes(client, db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    paths = client.get("/api/schema/?format=json").json()["paths"]
    moves = paths["/api/v1/sessions/{id}/moves/"]["post"]["responses"]
    assert {"200", "400", "404", "409", "413", "422", "429", "503"} <= set(moves)
    assert "/api/v1/challenges/{day}/{variant}/leaderboard/" in paths
