"""Every language has every message, as the source words it today."""

import json
import os
import re
import shutil
import subprocess
import sys

import polib
import pytest

from frontend.release import STATIC
from tests import programs
from tests.languages import catalogues
from tests.languages.catalogues import (
    APPS,
    DOMAINS,
    TRANSLATED,
    catalogue,
    forms_of,
    key_of,
    path_of,
)
from tests.sites import ROOT

pytestmark = pytest.mark.storeless
TEXT = r'\s*("(?:[^"\\]|\\.)*")?'


@pytest.mark.slow
def test_the_catalogues_have_the_sources_messages_and_no_others(tmp_path):
    programs.require("xgettext")
    for app in APPS:
        shutil.copytree(
            ROOT / app, tmp_path / app, ignore=shutil.ignore_patterns("*.pyc", "locale")
        )
    shutil.copy(ROOT / "manage.py", tmp_path)
    extract = [sys.executable, "manage.py", "makemessages", "-l", "de"]
    real_settings = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    subprocess.run(extract, cwd=tmp_path, env=real_settings, check=True)
    for domain in DOMAINS:
        in_source = {*map(key_of, polib.pofile(path_of("de", domain, tmp_path / "config/locale")))}
        assert len(in_source) > 200
        for language in TRANSLATED:
            kept = {*map(key_of, catalogue(language, domain))}
            assert kept ^ in_source == set(), f"Run `make messages`, and translate into {language}"


def test_the_extractor_finds_every_message_of_the_scripts():
    """It passes in silence over a call that it cannot read."""
    known = {text for entry in catalogue("de", "djangojs") for text in key_of(entry)}
    calls = [
        (file.name, literal)
        for file in STATIC.rglob("*.js")
        if file.name != "i18n.js"
        for literal in re.findall(rf"\b(?:n?gettext\(|pgettext\([^,]+,){TEXT}", file.read_text())
    ]
    assert len(calls) > 200
    assert [call for call in calls if not call[1] or json.loads(call[1]) not in known] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_blanks_and_compiled(language):
    for domain in DOMAINS:
        po = catalogue(language, domain)
        faults = {e.msgid: catalogues.fault_in(e, catalogues.plural_count(po)) for e in po}
        assert {text: fault for text, fault in faults.items() if fault} == {}
        mo = polib.mofile(path_of(language, domain).with_suffix(".mo"))
        compiled, written = ({key_of(e): forms_of(e) for e in each} for each in (mo, po))
        assert compiled == written, "Run `make messages`"


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"msgstr": ""}, "is missing"),
        ({"msgstr": "<b>%(name)s</b>", "flags": ["fuzzy"]}, "is stale"),
        ({"msgstr": "<b>%(Name)s</b>"}, "must have the blanks"),
        ({"msgstr": "<b>Jemand</b>"}, "must have the blanks"),
        ({"msgstr": "<b>%(name)s"}, "must have the same markup"),
        ({"msgstr": "<b>%(name)s</b> 5 %", "flags": ["python-format"]}, "must write a per cent"),
        ({"msgstr": '"<b>%(name)s</b>"'}, "has a straight quote"),
        ({"msgid_plural": "Many", "msgstr_plural": {0: "Viele"}}, "needs 2 plural forms"),
    ],
)
def test_a_broken_translation_is_told(entry, fault):
    assert catalogues.fault_in(polib.POEntry(msgid="<b>%(name)s</b>", **entry), 2).startswith(fault)
