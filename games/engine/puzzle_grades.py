"""How hard a face-up deal feels, judged by modelled players."""

from bisect import bisect_left
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.engine.modelled_players import Player, at_random, by_habit, traps_met, wins
from games.engine.position import Position


class Grade(NamedTuple):
    most_trap_weight: float
    # The share of games that habit must win, for the deal to be a daily.
    habit_wins_from: float
    habit_wins_up_to: float


# Monday to Sunday.
GRADES = (
    Grade(1.3, 0.40, 1.00),
    Grade(2.3, 0.20, 0.50),
    Grade(3.4, 0.05, 0.30),
    Grade(4.6, 0.00, 0.12),
    Grade(6.0, 0.00, 0.02),
    Grade(8.0, 0.00, 0.02),
    Grade(float("inf"), 0.00, 0.02),
)
# A losing move weighs 1 if its knot is there to be seen, 2 if it takes up to eight steps of
# reasoning to find, and 3 beyond that.
STEPS_BY_WEIGHT = (1, 8)


def trap_weight(position: Position) -> float:
    """The losing moves that habit would make on its way through a winnable deal, by their depth."""
    dice = _dice(position)
    games = [traps_met(position, dice) for _ in range(8)]
    return fmean(sum(1 + bisect_left(STEPS_BY_WEIGHT, steps) for steps in met) for met in games)


def level(position: Position) -> int:
    return 1 + bisect_left([grade.most_trap_weight for grade in GRADES], trap_weight(position))


def habit_fares_as_it_should(position: Position, level: int) -> bool:
    grade = GRADES[level - 1]
    return grade.habit_wins_from <= share_won(by_habit, position, 60) <= grade.habit_wins_up_to


def falls_to_luck(position: Position) -> bool:
    """Whether random play might win a quarter of its games.

    A deal on which it does slips through either sample about once in a thousand times.
    """
    return share_won(at_random, position, 40) > 0.05 and share_won(at_random, position, 200) > 0.15


def share_won(player: Player, position: Position, games: int) -> float:
    dice = _dice(position)
    return fmean(wins(player, position, dice) for _ in range(games))


def _dice(position: Position) -> Random:
    """Set by the deal, so that a deal always gets the same grade."""
    return Random(str(position.piles))
