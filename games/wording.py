"""Games, cards, and the engine's refusals and reasons, in words."""

from collections.abc import Callable
from datetime import date

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from core.formats import dated, listed
from games.engine.cards import RANKS, Card
from games.engine.errors import Refused
from games.engine.knots import Knot
from games.engine.variants import VARIANTS, WORDED_NAMES

LONGEST_QUOTE = 24

WORDED_NAMES.update(
    {
        # Translators: the solitaire in which pairs add up to ten. Not the site's name.
        "tens": pgettext_lazy("game", "Tens"),
        # Translators: Tens with every card face up.
        "tens-open": pgettext_lazy("game", "Open Tens"),
        # Translators: a game like Tens, in which a 10 leaves the board alone.
        "tens-out": pgettext_lazy("game", "Tens Out"),
        "tens-out-clear": pgettext_lazy("game", "Tens Out, clear all"),
        "nines": pgettext_lazy("game", "Nines"),
        "elevens": pgettext_lazy("game", "Elevens"),
        # Translators: a second, harder form of Elevens.
        "elevens-too": pgettext_lazy("game", "Elevens Too"),
        "thirteens": pgettext_lazy("game", "Thirteens"),
    }
)
_RANK_NAMES: list[StrOrPromise] = [_("ace"), *"23456789", "10", _("jack"), _("queen"), _("king")]
_PLURALS = [
    _("aces"),
    # Translators: the cards of that rank, as in "the 2s". Not seconds.
    pgettext_lazy("cards", "2s"),
    pgettext_lazy("cards", "3s"),
    pgettext_lazy("cards", "4s"),
    pgettext_lazy("cards", "5s"),
    pgettext_lazy("cards", "6s"),
    pgettext_lazy("cards", "7s"),
    pgettext_lazy("cards", "8s"),
    pgettext_lazy("cards", "9s"),
    pgettext_lazy("cards", "10s"),
    _("jacks"),
    _("queens"),
    _("kings"),
]
_OF_SUIT = {
    # Translators: a card's name. The rank is a number, or your word for ace, jack, queen or king.
    "C": _("%(rank)s of clubs"),
    "D": _("%(rank)s of diamonds"),
    "H": _("%(rank)s of hearts"),
    "S": _("%(rank)s of spades"),
}
SENTENCES = {
    "not_a_card": _("%(text)s is not a card: write the rank, then the suit, as in 7H."),
    "wrong_deck_size": _("A deck has 52 cards, and this one has %(count)d."),
    # Translators: in all such messages, a card is like "king of hearts", a rank like "king" and
    # ranks like "kings", with no article. Their gender varies, so word it to suit any.
    "card_twice": _("The deck holds the %(card)s more than once."),
    # Translators: a kind is a move's name in the API, such as "pair". It stays in English.
    "not_a_move": _("%(text)s is not a move: use one of %(kinds)s."),
    "takes_no_card": _("%(text)s is not a move: %(kind)s takes no card."),
    "takes_one_card": _("%(text)s is not a move: %(kind)s takes one card."),
    "takes_two_cards": _("%(text)s is not a move: %(kind)s takes two cards."),
    "takes_a_count": _("%(text)s is not a move: undo takes a number from 1 to %(most)d, or none."),
    "one_undo_at_a_time": _("%(variant)s undoes one move at a time."),
    "too_far_back": ngettext_lazy(
        "You cannot undo %(steps)d move: the most is %(made)d.",
        "You cannot undo %(steps)d moves: the most is %(made)d.",
        "steps",
    ),
    "covered": _("The %(card)s is under another card."),
    "nothing_to_undo": _("There is nothing to undo."),
    "not_on_the_board": _("The %(card)s is not on the board."),
    "not_a_single": _("The %(card)s cannot leave alone."),
    "not_only_faces": _("A sweep needs a board of face cards only."),
    "unseen_sweep": _("A sweep may take only cards that were face up when it was sent."),
    "no_such_move": _("%(variant)s has no %(kind)s move."),
    "same_card": _("A pair needs two different cards."),
    "wrong_total": _("%(first)d + %(second)d is %(total)d, not %(wanted)d."),
    "leaves_alone": _("A %(rank)s leaves alone, not in a pair."),
    "leaves_in_a_set": _("A %(rank)s leaves in a parked set, not in a pair."),
    "face_card": _("Face cards do not pair."),
    "not_of_a_set": _("The %(card)s cannot be parked."),
    "other_set_begun": _("Finish the set of %(ranks)s first."),
    "already_parked": _("A %(rank)s is already parked."),
    # Why a face-up game is lost.
    "last_under_last": _("The last %(rank)s now lies under the last %(other_rank)s."),
    "last_two_in_a_pile": _("The last two %(ranks)s now lie in one pile."),
    "set_under_a_set": _(
        "The %(card)s lies under the %(other_card)s, which cannot be parked until the %(ranks)s"
        " are done."
    ),
    "partners_in_own_pile": _("Every partner left for the %(card)s now lies in its own pile."),
    "all_under_partners": _(
        "Every %(rank)s that is left now lies under one of the %(other_ranks)s."
    ),
    "set_out_of_reach": _(
        "The %(card)s lies under the %(other_card)s, whose partners are out of reach until the"
        " %(ranks)s are done."
    ),
    "last_pairs_crossed": _(
        "The last two pairs of their kinds now wait for each other: the %(card)s lies under the"
        " %(other_card)s, and the %(third_card)s under the %(fourth_card)s."
    ),
    # Translators: here the ranks are a list, such as "3s, 7s and kings".
    "tangle": _("The %(ranks)s now hold each other up, whichever way they are played."),
}


def card_name(card: Card) -> str:
    return _OF_SUIT[card[1]] % {"rank": _rank_name(card[0])}


def on_day(name: str, day: date) -> str:
    # Translators: a heading. The name is a game's or the site's.
    return _("%(name)s, %(day)s") % {"name": name, "day": dated(day, "1 January 2027")}


def worded(finding: Refused | Knot) -> str:
    """The last word of each key of its data says how to word the value."""
    in_words: dict[str, Callable[[str], str]] = {
        "card": card_name,
        "rank": _rank_name,
        "ranks": _in_the_plural,
        "text": _quoted,
        "variant": lambda id_: VARIANTS[id_].name,
    }
    plurals = {f"{key}s": rank for key, rank in finding.data.items() if key.endswith("rank")}
    return SENTENCES[finding.code] % {
        key: word(str(value)) if (word := in_words.get(key.rpartition("_")[2])) else value
        for key, value in {**finding.data, **plurals}.items()
    }


def _rank_name(rank: str) -> str:
    return str(_RANK_NAMES[RANKS.index(rank)])


def _in_the_plural(ranks: str) -> str:
    return listed(_PLURALS[RANKS.index(rank)] for rank in ranks)


def _quoted(text: str) -> str:
    """Someone's input, short and printable enough to repeat in a message."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")
