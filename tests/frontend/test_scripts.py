"""Runs the browser code's own tests, which need no page, under Node."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage

from frontend.guide import GUIDES
from frontend.release import STATIC
from tests import programs
from tests.boards import DECK

pytestmark = pytest.mark.storeless
SUITES = sorted((Path(__file__).parent / "scripts").glob("*.test.js"))


@pytest.mark.parametrize("suite", SUITES, ids=lambda suite: suite.name)
def test_scripts(suite):
    programs.require("node")
    variants = {id_: guide.table_row for id_, guide in GUIDES.items()}
    facts = {"TENS_TEST_FACTS": json.dumps({"variants": variants, "deck": DECK})}
    run = subprocess.run(
        [programs.find("node"), "--test-reporter=tap", suite],
        env=os.environ | facts,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "\nok 1 " in run.stdout


def test_each_script_is_served_smaller_and_as_the_same_program():
    """If it fails, look for a template literal inside another, and give that one a name."""
    pairs = {}
    for file in STATIC.rglob("*.js"):
        hashed = staticfiles_storage.stored_name(file.relative_to(STATIC).as_posix())
        served = Path(staticfiles_storage.path(hashed)).read_text()
        assert not re.findall(r'"\.[./]*[\w/-]+\.js"', served), "an import without its hash"
        pairs[hashed] = (file.read_text(), re.sub(r"\.[0-9a-f]{12}\.js", ".js", served))
    sources, served = map("".join, zip(*pairs.values(), strict=True))
    assert len(served) < 0.7 * len(sources)

    command = [programs.find("node"), Path(__file__).with_name("same_script.js")]
    pairs["a fault that must be seen"] = ("f(`${a ? `b  c` : d}`);", "f(`${a ? `b c` : d}`);")
    changed = subprocess.check_output(command, input=json.dumps(pairs), text=True)
    assert json.loads(changed) == ["a fault that must be seen"]
