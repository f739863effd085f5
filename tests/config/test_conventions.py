import tomllib
from dataclasses import replace

import pytest
from django.core.management import call_command

from games.engine.variants import HEADLINE, VARIANTS
from tests.sites import ROOT


def test_no_migration_is_pending(db):
    call_command("makemigrations", check=True, dry_run=True)


@pytest.mark.storeless
def test_the_schema_is_valid_and_has_the_fixed_routes(client, db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    paths = client.get("/api/schema/?format=json").json()["paths"]
    moves = paths["/api/v1/sessions/{id}/moves/"]["post"]["responses"]
    assert {"200", "400", "404", "409", "413", "422", "429", "503"} <= set(moves)
    assert "/api/v1/challenges/{day}/{variant}/leaderboard/" in paths


@pytest.mark.storeless
def test_every_app_is_in_the_import_contracts(settings):
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    ours = {app for app in settings.INSTALLED_APPS if app.split(".")[0] in linter["root_packages"]}
    layered, guarded = (
        {name for contract in linter["contracts"] for name in contract.get(key, ())}
        for key in ("containers", "protected_modules")
    )
    assert layered == ours - {"config", "frontend"}
    assert guarded == {app for app in ours if "." in app}


@pytest.mark.storeless
def test_a_new_variant_needs_no_migration(db, monkeypatch):
    monkeypatch.setitem(VARIANTS, "new", replace(HEADLINE, id="new", english_name="New"))
    call_command("makemigrations", check=True, dry_run=True)
