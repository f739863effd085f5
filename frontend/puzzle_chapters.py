"""The words for the path's chapters. An idea has two lines under the cards of a small phone."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.puzzles.catalogue import Puzzle, puzzles

WORDS = {
    # Translators: each chapter of the puzzles has a title, and an idea of two short lines.
    "lesson": (_("The lesson"), _("Pairs, sets, and your first choice.")),
    "partner": (
        # Translators: a chapter's title: a card lies on the card that it has to pair with.
        _("On its own partner"),
        _("Never leave a card lying on its last partner."),
    ),
    "crossed": (
        _("Which of two?"),
        _("Take the one that does not leave two pairs blocking each other."),
    ),
    # Translators: a chapter's title: the cards of rank 5.
    "fives": (_("Fives"), _("Pair two 5s, and you have paired the other two as well.")),
    "digging": (_("Park to dig"), _("Park a card to reach what lies under it.")),
    # Translators: a chapter's title. Ranks are those of cards: 10, jack, queen, king.
    "ranks": (_("Which rank?"), _("Park a rank only if you can dig out all four of it.")),
    "waiting": (
        _("A pair can wait"),
        _("Leave a pair if one of its cards is needed further down."),
    ),
    "order": (_("Sets in order"), _("A set that covers another has to leave first.")),
    # Translators: a chapter's title: think three moves ahead.
    "ahead": (_("Three ahead"), _("What frees this card? And what frees that one?")),
    # Translators: a chapter's title: all the earlier ideas at once.
    "together": (_("All together"), _("Settle the order of the sets, and then the pairs.")),
    "pack": (_("The whole pack"), _("All 52 cards, as in the daily.")),
}


class Chapter(NamedTuple):
    id: str
    name: StrOrPromise
    idea: StrOrPromise
    puzzles: list[Puzzle]


def chapters() -> list[Chapter]:
    grouped = groupby(puzzles().values(), lambda puzzle: puzzle.chapter)
    return [Chapter(id_, *WORDS[id_], list(each)) for id_, each in grouped]
