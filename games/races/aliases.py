"""Made-up names for guests, in the language of whoever needs one. Once given, one is stored."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import pgettext

from accounts import names

COMMA = re.compile("[,،、，]")
# A prime, so the steps reach every name.
STRIDE = 389


def alias_for(player_id: int, taken: Container[str] = ()) -> str:
    """The same from race to race, unless someone in this one has it."""
    return next(alias for alias in _choices_for(player_id) if alias not in taken)


def _choices_for(player_id: int) -> Iterator[str]:
    # English has enough for any room, whatever a catalogue holds.
    for language in (translation.get_language(), settings.LANGUAGE_CODE):
        known = names_in(language)
        yield from (known[(player_id + step) * STRIDE % len(known)] for step in range(len(known)))


def in_every_language() -> Iterator[str]:
    for language, _ in settings.LANGUAGES:
        yield from names_in(language)


@lru_cache(maxsize=64)
def names_in(language: str) -> list[str]:
    with translation.override(language):
        return list(filter(_is_valid, combinations()))


def combinations() -> list[str]:
    # Translators: guests get made-up names, such as "Clever Otter". Do not translate word for
    # word: list 25 or more friendly adjectives, between commas. None may be rude, or a known
    # phrase, with any of the animals. If adjectives agree with their noun, give each one's forms
    # in the same order, between slashes: "Kluger/Kluge/Kluges, Flinker/Flinke/Flinkes".
    adjectives = pgettext(
        "made-up names",
        "Amber, Bold, Breezy, Bright, Brisk, Calm, Cheery, Clever, Cosy, Dapper, Deft, "
        "Eager, Fair, Gentle, Glad, Golden, Hardy, Jolly, Keen, Kind, Lively, Lucky, "
        "Merry, Misty, Nimble, Plucky, Quiet, Silver, Spry, Sunny, Swift, Wise",
    )
    # Translators: list 25 or more likeable animals, between commas, and none that is an insult.
    # After one that takes an adjective's second or third form, put that number: "Dachs, Eule/2,
    # Lama/3". A whole name may have 24 characters at most, and no apostrophe.
    animals = pgettext(
        "made-up names",
        "Badger, Bison, Crane, Deer, Dove, Falcon, Finch, Fox, Gecko, Hare, Heron, Ibex, "
        "Koala, Lark, Lemur, Llama, Lynx, Marten, Moose, Newt, Orca, Otter, Owl, Panda, "
        "Puffin, Robin, Seal, Stoat, Swan, Tapir, Wren",
    )
    # Translators: the order of a made-up name's two words, with a space if your language has one.
    pattern = pgettext("made-up names", "%(adjective)s %(animal)s")
    return [
        names.tidy(pattern % {"adjective": _form(forms, number), "animal": animal})
        for animal, *number in _entries(animals)
        for forms in _entries(adjectives)
    ]


def _entries(words: str) -> list[list[str]]:
    entries = filter(str.strip, COMMA.split(words))
    return [[part.strip() for part in entry.split("/")] for entry in entries]


def _form(forms: list[str], number: list[str]) -> str:
    """An adjective with one form has it for every animal."""
    numbered = {str(place): form for place, form in enumerate(forms, 1)}
    return numbered.get("".join(number), forms[0])


def _is_valid(name: str) -> bool:
    try:
        names.validate(name)
    except ValidationError:
        return False
    return True
