"""Which moves are legal, and what they do."""

from collections.abc import Iterator

from games.engine.cards import VALUE, Card
from games.engine.errors import IllegalMove
from games.engine.moves import SWEEP, Move, move_of
from games.engine.position import Position, refill
from games.engine.variants import Variant


def legal_moves(position: Position) -> Iterator[Move]:
    """Pairs first, then singles and parks, each in the order of the piles."""
    if position.won:
        return
    variant, showing = position.variant, position.showing
    values = [VALUE[card] for card in showing]
    for pile, card in enumerate(showing):
        wanted = variant.pair_total - values[pile]
        if wanted in values:
            partners = (other for other in showing[pile + 1 :] if VALUE[other] == wanted)
            yield from (move_of("pair", card, other) for other in partners)
    for card in showing:
        if card[0] in variant.single_ranks:
            yield Move("single", (card,))
        elif _fits_the_set(position, card):
            yield Move("park", (card,))
    if variant.all_faces == "sweep" and position.only_faces:
        yield SWEEP


def is_stuck(position: Position) -> bool:
    return not position.won and next(legal_moves(position), None) is None


def play(position: Position, move: Move) -> Position:
    if objection := _objection(position, move):
        raise objection
    return after(position, move)


def after(position: Position, move: Move) -> Position:
    """The position that follows a move already known to be legal."""
    variant, board, reserve, talon, cleared, under = position
    lifted = tuple(position.showing) if move == SWEEP else move.cards
    board = tuple([None if card in lifted else card for card in board])
    if move.kind != "park":
        cleared += len(lifted)
    elif len(reserve) + 1 == variant.slots:
        reserve, cleared = (), cleared + variant.slots
    else:
        reserve += lifted
    return refill(Position(variant, board, reserve, talon, cleared, under))


def _fits_the_set(position: Position, card: Card) -> bool:
    variant = position.variant
    if card[0] not in variant.set_ranks:
        return False
    return all((parked[0] == card[0]) == variant.set_of_one_rank for parked in position.reserve)


def _objection(position: Position, move: Move) -> IllegalMove | None:
    for card in move.cards:
        if any(card in rest for rest in position.under):
            return IllegalMove("covered", card=card)
        if card not in position.board:
            # The same for cleared, parked and undealt cards, so it gives nothing away.
            return IllegalMove("not_on_the_board", card=card)
    match move.kind, move.cards:
        case ("pair", (first, second)):
            return _objection_to_pair(position, first, second)
        case ("single", (card,)):
            leaves_alone = card[0] in position.variant.single_ranks
            return None if leaves_alone else IllegalMove("not_a_single", card=card)
        case ("park", (card,)):
            return _objection_to_park(position, card)
        case ("sweep", ()) if position.variant.all_faces == "sweep":
            return None if position.only_faces else IllegalMove("not_only_faces")
    return IllegalMove("no_such_move", variant=position.variant.id, kind=move.kind)


def _objection_to_pair(position: Position, first: Card, second: Card) -> IllegalMove | None:
    if first == second:
        return IllegalMove("same_card")
    total, wanted = VALUE[first] + VALUE[second], position.variant.pair_total
    if total == wanted:
        return None
    unpairable = _how_it_leaves(position.variant, first) or _how_it_leaves(position.variant, second)
    return unpairable or IllegalMove(
        "wrong_total", first=VALUE[first], second=VALUE[second], total=total, wanted=wanted
    )


def _how_it_leaves(variant: Variant, card: Card) -> IllegalMove | None:
    """For a card that no other can pair with."""
    if card[0] in variant.single_ranks:
        return IllegalMove("leaves_alone", rank=card[0])
    if card[0] in variant.set_ranks:
        return IllegalMove("leaves_in_a_set", rank=card[0])
    return IllegalMove("face_card") if VALUE[card] >= variant.pair_total else None


def _objection_to_park(position: Position, card: Card) -> IllegalMove | None:
    if _fits_the_set(position, card):
        return None
    if card[0] not in position.variant.set_ranks:
        return IllegalMove("not_of_a_set", card=card)
    if position.variant.set_of_one_rank:
        return IllegalMove("other_set_begun", rank=position.reserve[0][0])
    return IllegalMove("already_parked", rank=card[0])
