"""Which moves are legal, and what they do."""

from collections.abc import Iterator

from games.engine.cards import RANK_NAMES, VALUE, Card, card_name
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
    if reason := _objection(position, move):
        raise IllegalMove(reason)
    return after(position, move)


def after(position: Position, move: Move) -> Position:
    """The position that follows a move already known to be legal."""
    variant, board, reserve, talon, cleared = position
    lifted = tuple(position.showing) if move == SWEEP else move.cards
    board = tuple([None if card in lifted else card for card in board])
    if move.kind != "park":
        cleared += len(lifted)
    elif len(reserve) + 1 == variant.slots:
        reserve, cleared = (), cleared + variant.slots
    else:
        reserve += lifted
    return refill(Position(variant, board, reserve, talon, cleared))


def not_on_the_board(card: Card) -> str:
    """One sentence for cleared, parked and undealt cards alike, so it gives nothing away."""
    return f"The {card_name(card)} is not on the board."


def _fits_the_set(position: Position, card: Card) -> bool:
    variant = position.variant
    if card[0] not in variant.set_ranks:
        return False
    return all((parked[0] == card[0]) == variant.set_of_one_rank for parked in position.reserve)


def _objection(position: Position, move: Move) -> str | None:
    for card in move.cards:
        if card not in position.board:
            return not_on_the_board(card)
    match move:
        case ("pair", (first, second)):
            return _objection_to_pair(position, first, second)
        case ("single", (card,)):
            leaves_alone = card[0] in position.variant.single_ranks
            return None if leaves_alone else f"The {card_name(card)} cannot leave alone."
        case ("park", (card,)):
            return _objection_to_park(position, card)
        case ("sweep", ()) if position.variant.all_faces == "sweep":
            return None if position.only_faces else "A sweep needs a board of face cards only."
    return f"{position.variant.name} has no {move.kind} move."


def _objection_to_pair(position: Position, first: Card, second: Card) -> str | None:
    if first == second:
        return "A pair needs two different cards."
    total, wanted = VALUE[first] + VALUE[second], position.variant.pair_total
    if total == wanted:
        return None
    unpairable = _how_it_leaves(position.variant, first) or _how_it_leaves(position.variant, second)
    return unpairable or f"{VALUE[first]} + {VALUE[second]} is {total}, not {wanted}."


def _how_it_leaves(variant: Variant, card: Card) -> str | None:
    """For a card that no other can pair with."""
    rank = RANK_NAMES[card[0]]
    if card[0] in variant.single_ranks:
        return f"A {rank} leaves alone, not in a pair."
    if card[0] in variant.set_ranks:
        return f"A {rank} leaves in a parked set, not in a pair."
    return "Face cards do not pair." if VALUE[card] >= variant.pair_total else None


def _objection_to_park(position: Position, card: Card) -> str | None:
    if _fits_the_set(position, card):
        return None
    if card[0] not in position.variant.set_ranks:
        return f"The {card_name(card)} cannot be parked."
    if position.variant.set_of_one_rank:
        return f"Finish the set of {RANK_NAMES[position.reserve[0][0]]}s first."
    return f"A {RANK_NAMES[card[0]]} is already parked."
