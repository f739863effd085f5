"""Models of how people play a face-up deal. The dice are passed in, so a result can be repeated."""

from collections import Counter
from collections.abc import Callable
from typing import Protocol

from games.engine.moves import Move
from games.engine.plans import search, winning_plan
from games.engine.position import Position
from games.engine.rules import after, legal_moves


class Dice(Protocol):
    def random(self) -> float: ...


# A player puts the legal moves in the order in which they would try them.
Player = Callable[[Position, Dice], list[Move]]


def at_random(position: Position, dice: Dice) -> list[Move]:
    return sorted(legal_moves(position), key=lambda _: dice.random())


def by_habit(position: Position, dice: Dice) -> list[Move]:
    """As in Tens: a set that is begun or all showing, then pairs, and then the commonest rank.

    Between pairs it leans towards the taller piles.
    """
    showing = Counter([card[0] for card in position.showing])
    buried = dict(zip(position.board, map(len, position.under), strict=True))

    def appeal(move: Move) -> tuple[int, float]:
        if move.kind == "pair":
            return 1, buried[move.cards[0]] + buried[move.cards[1]] + 4 * dice.random()
        count = showing[move.cards[0][0]]
        is_sure = position.reserve or count == position.variant.slots
        return 2 if is_sure else 0, count + dice.random()

    return sorted(legal_moves(position), key=appeal, reverse=True)


def wins(player: Player, position: Position, dice: Dice) -> bool:
    """One game, with no looking ahead and no turning back."""
    while moves := player(position, dice):
        position = after(position, moves[0])
    return position.won


def traps_met(position: Position, dice: Dice) -> list[int]:
    """One game by habit, stopped short of each losing move. The position must be winnable.

    For each such move, how many steps of reasoning show that it loses.
    """
    traps: dict[Move, int] = {}
    plan = winning_plan(position)
    while not position.won:
        assert plan
        # Someone who has seen through a move leaves it alone for as long as there are others.
        for move in sorted(by_habit(position, dice), key=traps.__contains__):
            following = after(position, move)
            found, steps = (plan, 0) if plan.allows(position, move) else search(following)
            if found:
                position, plan = following, found
                break
            traps.setdefault(move, steps)
    return list(traps.values())
