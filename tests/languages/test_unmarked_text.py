"""Walks the pages in a pseudo-language, in which any Latin word is one that nobody translates."""

import re
import string
from pathlib import Path

import polib
import pytest
from django.utils import translation
from django.utils.translation import trans_real

from accounts.models import Player
from frontend.release import STATIC
from tests.callers import Caller
from tests.frontend import test_forms_sent_twice as walks
from tests.html_forms import Page
from tests.languages import tour
from tests.languages.catalogues import BLANK, TAG, TRANSLATED
from tests.languages.english import english_in, english_on
from tests.sites import ROOT

pytestmark = pytest.mark.storeless

PSEUDO = "qps"
CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
LETTERS = str.maketrans(string.ascii_letters, CYRILLIC + CYRILLIC.upper())
NOT_WORDS = re.compile(rf"({BLANK.pattern}|{TAG.pattern}|&\w+;)")
NOT_FOR_READERS = ("api_docs", "style_sheet")
TYPED_IN_WALKS = re.compile(
    r"\b(owner|member|careful|boss|invited|passwordless|newcomer|Ours|Wall|Phone)\b(?!@)"
)


def disguised(text):
    parts = NOT_WORDS.split(text)
    parts[::2] = [part.translate(LETTERS) for part in parts[::2]]
    return "".join(parts)


def messages_of(language):
    """Ours, Django's and the libraries'. A plural is known by its singular."""
    keys = trans_real.translation(language)._catalog.keys()
    return {(key[0], True) if isinstance(key, tuple) else (key, False) for key in keys}


@pytest.fixture
def pseudo_language(settings, tmp_path):
    """It has only what every real language has, so a gap in a library's catalogue shows too."""
    mo = polib.MOFile()
    mo.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    mo.metadata["Plural-Forms"] = "nplurals=1; plural=0;"
    for key, is_plural in set.intersection(*map(messages_of, TRANSLATED)) - {("", False)}:
        context, _, text = key.rpartition("\x04")
        entry = polib.MOEntry(msgid=text, msgctxt=context or None)
        if is_plural:
            entry.msgid_plural, entry.msgstr_plural = text, {0: disguised(text)}
        else:
            entry.msgstr = text if context == "date format" else disguised(text)
        mo.append(entry)
    (tmp_path / PSEUDO / "LC_MESSAGES").mkdir(parents=True)
    mo.save(tmp_path / PSEUDO / "LC_MESSAGES" / "django.mo")
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, (PSEUDO, "Pseudo")]


class ReadingWalk(walks.Walk):
    def visit(self, caller, path, answers=None):
        # A result's preview is in the language of whoever played it.
        Player.objects.update(seen_language=PSEUDO)
        response = caller.client.get(path, follow=True, headers={"Accept-Language": PSEUDO})
        here = response.redirect_chain[-1][0] if response.redirect_chain else path
        if "text/html" not in response["Content-Type"] or here.startswith("/admin/"):
            return []
        self.sent.add(walks.kind_of(here))
        unread = english_on(TYPED_IN_WALKS.sub("", response.text))
        self.faults += [f"{text!r} at {walks.kind_of(here)}" for text in unread]
        return Page(here, response.text).links


@pytest.mark.slow
def test_no_page_of_a_busy_site_has_unmarked_text(daily, clock, settings, pseudo_language):
    settings.RATE_LIMITS, walk = False, ReadingWalk()
    for visitor, pages in tour.furnish(clock).items():
        walk.follow_links(visitor, *pages)
    assert not walk.faults, "\n".join(sorted(set(walk.faults)))
    assert len(walk.sent) > 50


@pytest.mark.slow
def test_no_page_with_a_form_has_unmarked_text(daily, clock, settings, pseudo_language):
    settings.RATE_LIMITS, walk = False, ReadingWalk()
    walks.walk_as_players(walk, clock)
    walks.walk_as_organiser(walk, Caller("boss", is_staff=True, is_superuser=True), clock)
    assert not walk.faults, "\n".join(sorted(set(walk.faults)))
    assert len(walk.sent) > 50


def test_the_pseudo_language_leaves_only_unmarked_text(pseudo_language):
    with translation.override(PSEUDO):
        page = f"<p title='Told'>{translation.gettext('Sign up')} <bdi>Zoe</bdi>Not marked</p>"
    assert english_on(page) == ["Told", "Not marked"]


def test_no_branch_of_a_template_has_unmarked_text():
    """A walk sees only the branches that it happens to take."""
    marked = re.compile(
        r"\{% (blocktranslate|comment|block(?= page_class)).*?\{% end\1 %\}"
        r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
        re.DOTALL,
    )
    files = [
        file.relative_to(ROOT)
        for file in ROOT.glob("frontend/templates/**/*.*")
        if "admin" not in file.relative_to(ROOT).parts and file.stem not in NOT_FOR_READERS
    ]
    found = {file: english_on(marked.sub(" ", (ROOT / file).read_text())) for file in files}
    assert Path("frontend/templates/base.html") in found
    assert not any(found.values()), {str(file): texts for file, texts in found.items() if texts}


def test_no_script_has_an_unmarked_sentence():
    literal = r'"(?:[^"\\\n]|\\.)*"'
    not_shown = re.compile(
        rf"/\*.*?\*/|(?<!\S)// [^\n]*"
        rf"|\b(?:[np]gettext\(\s*{literal},|gettext\(|(?:Error|DOMException)\()"
        rf"\s*(?:{literal}|`[^`]*`)",
        re.DOTALL,
    )
    found = [
        (file.name, text)
        for file in STATIC.rglob("*.js")
        if file.name not in ("admin-forms.js", "api-docs.js")
        for text in re.findall(rf"{literal}|`[^`]*`", not_shown.sub("", file.read_text()))
        if re.search(r"\b[A-Z][a-z]+(?: [a-z]+|[.…!?][\"`])|\b[a-z]+ [a-z]+ [a-z]+\b", text)
        and english_in(text)
    ]
    assert not found, "\n".join(map(str, found))
