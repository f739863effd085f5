"""Runs the browser code's own tests, which need no page, under Node."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from frontend.guide import GUIDES
from frontend.slimming import slimmed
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


def test_served_scripts_lose_their_comments_and_keep_their_line_numbers():
    source = (
        '// Why.\n/**\n * @param {A} a\n */\n  f(/** @type {B} */ (a), "http://x", "**/*.js");\n'
    )
    assert slimmed(source) == '\n\n\n\nf( (a), "http://x", "**/*.js");\n'
