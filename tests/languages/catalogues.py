"""Reading the .po files, and telling what is wrong with a translation."""

import re
from collections import Counter
from functools import cache

import polib
from django.conf import settings
from django.utils.translation import to_locale

APPS = ("accounts", "config", "core", "frontend", "games", "leaderboards")
DOMAINS = ("django", "djangojs")
TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
FOLDER = settings.LOCALE_PATHS[0]
BLANK = re.compile(r"%\(\w+\)[\d.]*[sdfr]|%[sd]|\{\w*\}")
TAG = re.compile(r"</?\w+[^>]*>")


def path_of(language, domain, folder=FOLDER):
    return folder / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


@cache
def catalogue(language, domain):
    return polib.pofile(path_of(language, domain))


def key_of(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def forms_of(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def plural_count(po):
    return int(re.search(r"nplurals=(\d)", po.metadata["Plural-Forms"])[1])


def fault_in(entry, plurals):
    forms, english = forms_of(entry), entry.msgid_plural or entry.msgid
    if entry.fuzzy or not all(forms):
        return "is stale" if entry.fuzzy else "is missing"
    if entry.msgid_plural and len(forms) != plurals:
        return f"needs {plurals} plural forms"
    blanks = set(BLANK.findall(english))
    for form in forms:
        own = set(BLANK.findall(form))
        # "Two cards" is one word in Arabic, so a form may do without its number.
        may_lack = 1 if entry.msgid_plural and plurals > 1 else 0
        if own - blanks or len(blanks - own) > may_lack:
            return f"must have the blanks {sorted(blanks)}"
        if Counter(TAG.findall(form)) != Counter(TAG.findall(english)):
            return "must have the same markup"
        if "python-format" in entry.flags and "%" in BLANK.sub("", form.replace("%%", "")):
            return "must write a per cent sign as %%"
        # A template's messages are not escaped, and some stand in attributes.
        if {*'"<'} & {*TAG.sub("", form)} - {*TAG.sub("", english)}:
            return "has a straight quote or a < of its own"
    if blanks - set(BLANK.findall(" ".join(forms))):
        return f"must have the blanks {sorted(blanks)}"
    return None
