"""The analysis of a game, in words."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import wording
from games.engine.cards import Card
from games.engine.moves import Move

register = template.Library()
register.filter("in_a_sentence", wording.worded)


@register.filter
def nearest_to(moves: list[Move], played: Move) -> Move:
    """Such as the same 3 with the other 7, which teaches more than a move elsewhere."""

    def likeness(move: Move) -> tuple[int, bool]:
        return len(set(move.cards) & set(played.cards)), move.kind == played.kind

    return max(moves, key=likeness)


@register.filter
def cards_of(move: Move) -> tuple[Card, ...]:
    return move.cards


@register.filter
def as_played(move: Move) -> str:
    if move.kind == "park":
        return _("You parked the %(card)s.") % _named(move)
    return _("You paired the %(card)s with the %(other_card)s.") % _named(move)


@register.filter
def as_advice(move: Move) -> str:
    if move.kind == "park":
        return _("Parking the %(card)s would have kept the game.") % _named(move)
    return _("Pairing the %(card)s with the %(other_card)s would have kept the game.") % _named(
        move
    )


@register.filter
def paces(strip: list[str]) -> str:
    words = {
        "quick": pgettext("pace", "quick"),
        "even": pgettext("pace", "even"),
        "slow": pgettext("pace", "slow"),
        # Translators: a part of the game that the player never got to.
        "unreached": pgettext("pace", "unreached"),
    }
    return pgettext("between items of a list", ", ").join(words[stretch] for stretch in strip)


def _named(move: Move) -> dict[str, str]:
    return dict(zip(("card", "other_card"), map(wording.card_name, move.cards), strict=False))
