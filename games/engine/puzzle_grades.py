"""How hard a face-up deal feels, judged by modelled players."""

from bisect import bisect_left
from hashlib import sha256
from statistics import fmean
from typing import NamedTuple

from games.engine.modelled_players import Player, at_random, by_habit, traps_met, wins
from games.engine.position import Position


class Grade(NamedTuple):
    most_trap_weight: float
    # The share of games that habit must win, for the deal to be a daily.
    habit_wins_from: float
    habit_wins_up_to: float
    habit_games: int = 40
    may_hide_traps: bool = True


# Monday to Sunday.
GRADES = (
    Grade(1.3, 0.40, 1.00, may_hide_traps=False),
    Grade(2.3, 0.30, 0.60, may_hide_traps=False),
    Grade(3.4, 0.05, 0.30),
    Grade(4.6, 0.00, 0.12),
    Grade(6.0, 0.00, 0.00, habit_games=100),
    Grade(8.0, 0.00, 0.00, habit_games=100),
    Grade(float("inf"), 0.00, 0.00, habit_games=100),
)
# A losing move weighs 1 if its knot is there to be seen, 2 if it takes up to eight steps of
# reasoning to find, and 3 beyond that.
STEPS_BY_WEIGHT = (1, 8)
GAMES_WEIGHED = 6


def trap_weight(position: Position) -> float:
    """The losing moves that habit would make on its way through a winnable deal, by their depth."""
    dice = _DiceOf(position)
    games = [traps_met(position, dice) for _ in range(GAMES_WEIGHED)]
    return fmean(sum(1 + bisect_left(STEPS_BY_WEIGHT, steps) for steps in met) for met in games)


def level(position: Position) -> int:
    return 1 + bisect_left([grade.most_trap_weight for grade in GRADES], trap_weight(position))


def habit_fares_as_it_should(position: Position, level: int) -> bool:
    grade = GRADES[level - 1]
    dice, won = _DiceOf(position), 0
    for _ in range(grade.habit_games):
        won += wins(by_habit, position, dice)
        if won / grade.habit_games > grade.habit_wins_up_to:
            return False
    return won / grade.habit_games >= grade.habit_wins_from


def is_fair_for(position: Position, level: int) -> bool:
    """On the easy days, no trap may lie deeper than a newcomer could be expected to look."""
    dice = _DiceOf(position)
    depths = (steps for _ in range(12) for steps in traps_met(position, dice))
    return GRADES[level - 1].may_hide_traps or all(steps <= STEPS_BY_WEIGHT[-1] for steps in depths)


def falls_to_luck(position: Position) -> bool:
    """Whether random play might win a quarter of its games.

    Games are played until the evidence points clearly to a tenth or to a quarter (Wald's sequential
    test). A deal that falls to a quarter slips through about once in 250 times.
    """
    dice, evidence = _DiceOf(position), 0
    while -30 < evidence < 12:
        evidence += 5 if wins(at_random, position, dice) else -1
    return evidence > 0


def share_won(player: Player, position: Position, games: int) -> float:
    dice = _DiceOf(position)
    return fmean(wins(player, position, dice) for _ in range(games))


class _DiceOf:
    """Set by the deal, so that a deal always gets the same grade."""

    def __init__(self, position: Position) -> None:
        self.state = str(position.piles).encode()

    def random(self) -> float:
        self.state = sha256(self.state).digest()
        return int.from_bytes(self.state[:4]) / 2**32
