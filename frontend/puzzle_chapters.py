"""The words for the path's chapters. An idea has two lines under the cards of a small phone."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.puzzles.catalogue import Puzzle, puzzles

WORDS = {
    "lesson": (_("The lesson"), _("Pairs, sets, and your first choice.")),
    "partner": (
        _("On its own partner"),
        _("Never leave a card lying on its last partner."),
    ),
    "crossed": (
        _("Which of two?"),
        _("Take the one that does not leave two pairs blocking each other."),
    ),
    "fives": (_("Fives"), _("Pair two 5s, and you have paired the other two as well.")),
    "digging": (_("Park to dig"), _("Park a card to reach what lies under it.")),
    "ranks": (_("Which rank?"), _("Park a rank only if you can dig out all four of it.")),
    "waiting": (
        _("A pair can wait"),
        _("Leave a pair if one of its cards is needed further down."),
    ),
    "order": (_("Sets in order"), _("A set that covers another has to leave first.")),
    "ahead": (_("Three ahead"), _("What frees this card? And what frees that one?")),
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
