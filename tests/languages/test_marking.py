"""Ways of marking text that look right, and fail."""

import ast
import re

import pytest

from tests.languages.catalogues import APPS
from tests.sites import ROOT

pytestmark = pytest.mark.storeless


def files(pattern):
    return {file: file.read_text() for app in APPS for file in (ROOT / app).rglob(pattern)}


def test_no_function_that_translates_has_a_throwaway_variable_of_the_same_name():
    """mypy passes over `_`."""
    marked = {file: text for file, text in files("*.py").items() if " as _\n" in text}
    hidden = [
        f"{file}:{scope.lineno}"
        for file, text in marked.items()
        for scope in ast.walk(ast.parse(text))
        if isinstance(scope, ast.FunctionDef)
        and {type(n.ctx) for n in ast.walk(scope) if isinstance(n, ast.Name) and n.id == "_"}
        == {ast.Load, ast.Store}
    ]
    assert len(marked) > 50
    assert hidden == []


def test_a_note_for_translators_ends_its_line():
    """makemessages takes the rest of the line for part of the note, and misses its messages."""
    templates = files("*.html") | files("*.txt")
    assert [str(f) for f, text in templates.items() if re.search(r"endcomment %}.", text)] == []
