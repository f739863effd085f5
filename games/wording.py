"""Cards, and the engine's refusals, in words."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.cards import RANKS, Card
from games.engine.errors import Refused

LONGEST_QUOTE = 24

_RANK_NAMES: list[StrOrPromise] = [_("ace"), *"23456789", "10", _("jack"), _("queen"), _("king")]
_OF_SUIT = {
    "C": _("%(rank)s of clubs"),
    "D": _("%(rank)s of diamonds"),
    "H": _("%(rank)s of hearts"),
    "S": _("%(rank)s of spades"),
}
SENTENCES = {
    "not_a_card": _("%(text)s is not a card: write the rank, then the suit, as in 7H."),
    "wrong_deck_size": _("A deck has 52 cards, and this one has %(count)d."),
    "card_twice": _("The deck holds the %(card)s more than once."),
    "not_a_move": _("%(text)s is not a move: use one of %(kinds)s."),
    "takes_no_card": _("%(text)s is not a move: %(kind)s takes no card."),
    "takes_one_card": _("%(text)s is not a move: %(kind)s takes one card."),
    "takes_two_cards": _("%(text)s is not a move: %(kind)s takes two cards."),
    "takes_a_count": _("%(text)s is not a move: undo takes a number from 1 to %(most)d, or none."),
    "one_undo_at_a_time": _("%(variant)s undoes one move at a time."),
    "too_far_back": _("You cannot undo %(steps)d moves: the most is %(made)d."),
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
    "other_set_begun": _("Finish the set of %(rank)ss first."),
    "already_parked": _("A %(rank)s is already parked."),
}


def rank_name(rank: str) -> str:
    return str(_RANK_NAMES[RANKS.index(rank)])


def card_name(card: Card) -> str:
    return _OF_SUIT[card[1]] % {"rank": rank_name(card[0])}


def worded(refusal: Refused) -> str:
    in_words = {"card": card_name, "rank": rank_name, "text": _quoted}
    return SENTENCES[refusal.code] % {
        key: in_words[key](str(value)) if key in in_words else value
        for key, value in refusal.data.items()
    }


def _quoted(text: str) -> str:
    """Someone's input, short and printable enough to repeat in a message."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")
