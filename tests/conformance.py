"""The reference games, which live outside the repository."""

import json
from pathlib import Path

import pytest

from games.engine.moves import parse_move

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "conformance"


def reference_games(pattern="*.jsonl"):
    files = sorted(FOLDER.glob(pattern))
    if not files:
        pytest.skip("the reference games are not in ../shared/conformance")
    return [json.loads(line) for file in files for line in file.read_text().splitlines()]


def reference_open_deals():
    return reference_games("tens-open.ndjson")


def as_we_spell_it(step):
    """The references give a pair's cards in the order of the piles, and we in that of the pack."""
    return step | {"legal": sorted(str(parse_move(move)) for move in step["legal"])}
