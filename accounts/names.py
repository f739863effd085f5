"""What a player may be called, and when two names count as one."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from hashlib import sha256
from importlib import import_module

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

SHORTEST, LONGEST = 3, 24
TAKEN = _("That name is taken, or looks too much like one that is.")

INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Persian and Indic spelling needs the two joiners. No other invisible character is allowed.
JOINERS = regex.compile("[\u200c\u200d]")
SHAPE = regex.compile(r"(?=.*[\p{L}\p{N}])(?:[\p{L}\p{N}]\p{M}{0,4}|[ ._-])+")
# In scripts with no capitals, two characters are often a whole name: 田中, 민수, דן.
WHOLE_IN_TWO = regex.compile(r"\p{Lo}[\p{Lo}\p{Lm}\p{M}]")
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")

PUNCTUATION = regex.compile(r"[._-]")
WORD_BREAK = regex.compile(r"[ ._-]|(?<=\p{Ll})(?=\p{Lu})")

# Reserved at either end of a name, as any word of one, and as the whole of one.
STAFF_STEMS = ("admin", "moderator")
STAFF_WORDS = (*STAFF_STEMS, "administrator", "mod", "official", "staff", "support")
SITE_WORDS = ("editor", "guest", "root", "system", "tens", "tenseditor", "tensteam")

_made_up_for_guests: list[Callable[[], Iterable[str]]] = []


def keep_for_guests(made_up: Callable[[], Iterable[str]]) -> None:
    """For an app that gives guests names of several words. No account may then pass for one."""
    _made_up_for_guests.append(made_up)
    _guests_keys.cache_clear()


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def validate(name: str) -> None:
    visible = JOINERS.sub("", name)
    if len(name) > LONGEST or (len(visible) < SHORTEST and not WHOLE_IN_TWO.fullmatch(visible)):
        raise ValidationError(
            _("A name has %(fewest)d to %(most)d characters."),
            params={"fewest": SHORTEST, "most": LONGEST},
        )
    if INVISIBLE.search(visible):
        raise ValidationError(_("A name may not hold invisible characters."))
    if not SHAPE.fullmatch(visible):
        raise ValidationError(
            _("A name is letters or digits in any script, with spaces or . _ - if you like.")
        )


VALIDATORS: list[Callable[[str], None]] = [validate]


def passes_for_a_guest(name: str) -> bool:
    # Japanese and Chinese have no spaces.
    may_be_two_words = " " in name or UNSPACED.search(name) is not None
    return may_be_two_words and not _guests_keys().isdisjoint(
        keys(PUNCTUATION.sub("", name)).items()
    )


@cache
def _guests_keys() -> set[tuple[str, str]]:
    return {
        key for source in _made_up_for_guests for name in source() for key in keys(name).items()
    }


def is_reserved(name: str) -> bool:
    bare = PUNCTUATION.sub("", name).replace(" ", "")
    parts = [*WORD_BREAK.split(name), bare, bare.casefold().removeprefix("tens")]
    parts += [part.rstrip("0123456789").removesuffix("s") for part in parts]
    ends = [(end, s) for s in STAFF_STEMS for p in parts for end in (p[: len(s)], p[-len(s) :])]
    return (
        any(alike(part, word) for part in parts for word in STAFF_WORDS)
        or any(alike(end, stem) for end, stem in ends)
        or any(alike(bare, word) for word in SITE_WORDS)
        or regex.fullmatch(r"demo-\d+", name.casefold()) is not None
    )


def keys(name: str) -> dict[str, str]:
    """Names collide if they share either key.

    One folds case first, and one looks first: a capital I passes for l only until it is lowered.
    """
    plain = INVISIBLE.sub("", tidy(name)).replace(" ", "")
    skeletons = {
        # Outside Turkish rules, the lower case of İ is an i with a second dot.
        "name_key": _skeleton(plain.casefold().replace("i\u0307", "i")),
        "name_look": _skeleton(_skeleton(plain)),
    }
    return {field: sha256(text.encode()).hexdigest()[:32] for field, text in skeletons.items()}


def alike(one: str, other: str) -> bool:
    return not _remembered_keys(one).isdisjoint(_remembered_keys(other))


@lru_cache(4096)
def _remembered_keys(name: str) -> frozenset[tuple[str, str]]:
    return frozenset(keys(name).items())


def _skeleton(text: str) -> str:
    """Unicode's skeleton (UTS 39): each character gives way to the one that it is mistaken for."""
    swapped = unicodedata.normalize("NFD", text).translate(_prototypes())
    return unicodedata.normalize("NFD", swapped).casefold()


@cache
def _prototypes() -> dict[int, str]:
    # Imported on first use, since its tables are large and only names need them.
    table = import_module("confusable_homoglyphs.confusables").confusables_data
    alike = {
        INVISIBLE.sub("", text): [INVISIBLE.sub("", other["c"]) for other in others]
        for text, others in table.items()
    }
    # The table links each look-alike with its prototype both ways, so the prototype is the hub.
    return {
        ord(text): max([text, *others], key=lambda it: (len(alike.get(it, ())), len(it), it))
        for text, others in alike.items()
        if len(text) == 1
    }
