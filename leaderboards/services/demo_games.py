"""Made-up games of a real deal, every move of them legal."""

import random
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple

from games import days, scoring
from games.engine.cards import Deck
from games.engine.game import Game
from games.engine.moves import HINT, RESIGN, UNDO, Move
from games.engine.plans import winning_plan
from games.engine.rules import legal_moves
from games.engine.solver import safe_moves
from games.engine.variants import Variant
from games.fair_play.pacing import hardness
from games.models import Challenge, Status

SESSION_COLUMNS = (
    *("id", "player_id", "challenge_id", "variant", "practice_deck", "superseded", "line", "hint"),
    "browser",
    *("version", "status", "cleared", "undos", "hints", "started_at", "finished_at", "score_ms"),
)
_BLANK_FIELDS = {"practice_deck": "", "superseded": False, "hint": "", "browser": ""}
_in_order: Callable[[dict[str, Any]], tuple[Any, ...]] = itemgetter(*SESSION_COLUMNS)
ACTION_COLUMNS = ("session_id", "number", "batch", "move", "at")


@dataclass(frozen=True)
class Script:
    """One way through a deal, which many players follow at their own speeds."""

    moves: list[str]
    # How far through the game's time each move comes.
    shares: list[float]
    line: str
    cleared: int
    won: bool
    undos: int
    hints: int
    # How many times longer than a game of speed it takes.
    slowness: int


class DemoGame(NamedTuple):
    id: uuid.UUID
    player_id: int
    script: Script
    started_at: datetime
    elapsed_ms: int

    @property
    def score_ms(self) -> int:
        return int(scoring.score_ms(self.elapsed_ms, self.script.undos, self.script.hints))

    def session_fields(self) -> dict[str, Any]:
        """All but those that say what it belongs to."""
        script = self.script
        return {
            "id": self.id,
            "player_id": self.player_id,
            "line": script.line,
            "version": len(script.moves),
            "status": Status.WON.value if script.won else Status.ENDED.value,
            "cleared": script.cleared,
            "undos": script.undos,
            "hints": script.hints,
            "started_at": self.started_at,
            "finished_at": self.started_at + timedelta(milliseconds=self.elapsed_ms),
            "score_ms": self.score_ms,
        }

    def session_row(self, challenge: Challenge) -> tuple[Any, ...]:
        """In the order of SESSION_COLUMNS."""
        daily = {"challenge_id": challenge.pk, "variant": challenge.variant}
        return _in_order(_BLANK_FIELDS | daily | self.session_fields())

    def action_rows(self) -> list[tuple[Any, ...]]:
        times = (timedelta(milliseconds=round(s * self.elapsed_ms)) for s in self.script.shares)
        return [
            (self.id, batch + 1, batch, move, self.started_at + time)
            for batch, (move, time) in enumerate(zip(self.script.moves, times, strict=True))
        ]


def make_script(challenge: Challenge, chance: random.Random) -> Script:
    return script_for(challenge.rules, challenge.deck, chance)


def script_for(variant: Variant, deck: Deck, chance: random.Random) -> Script:
    game, moves = Game.begin(variant, deck), []
    efforts: list[float] = []
    patience = chance.randrange(4, 30) if chance.random() < 0.12 else None
    while not game.position.won and len(game.line) != patience:
        move = chance.choice(_good_moves(game))
        if chance.random() < 0.01:
            moves.append(HINT)
        elif chance.random() < 0.015 and not game.play(move).position.won:
            moves += [move, UNDO]
        moves.append(move)
        # Slower where the move is harder to find, as people are, or the referee would mark them.
        efforts += [_effort(game)] * (len(moves) - len(efforts))
        game = game.play(move)
    won = game.position.won
    moves += [] if won else [RESIGN]
    times = list(
        accumulate(effort * chance.lognormvariate(0, 0.2) for effort in [*efforts, 3][: len(moves)])
    )
    return Script(
        moves=[*map(str, moves)],
        shares=[time / times[-1] for time in times],
        line=",".join(map(str, game.line)),
        cleared=game.position.cleared,
        won=won,
        undos=moves.count(UNDO),
        hints=moves.count(HINT),
        slowness=4 if variant.face_up else 1,
    )


def _good_moves(game: Game) -> list[Move]:
    """A face-up game keeps to one plan, since to try each move would take a search."""
    position = game.position
    if position.variant.face_up and (plan := winning_plan(game.positions[0])):
        return [move for move in legal_moves(position) if plan.allows(position, move)]
    return list(safe_moves(position))


def _effort(game: Game) -> float:
    if game.position.variant.face_up:
        # The thinking comes early.
        return 1 + 20 / (1 + len(game.line))
    return 1 + 4 * hardness(game.position)


def time_taken_ms(player_id: int, script: Script, chance: random.Random) -> int:
    # A player's knack lasts from game to game, so that seasons and the ladder have favourites.
    knack = 0.7 + (player_id * 0.618) % 1
    move_ms = 600 + 1300 * knack * chance.lognormvariate(0, 0.4)
    return round(len(script.moves) * move_ms * script.slowness)


def make_games(challenge: Challenge, player_ids: list[int], now: datetime) -> list[DemoGame]:
    """In rank order."""
    chance = random.Random(challenge.seed)
    scripts = [make_script(challenge, chance) for _ in range(min(len(player_ids), 100))]
    opens_at = challenge.opens_at
    open_ms = days.milliseconds(opens_at, min(now, challenge.closes_at))
    games = []
    for player_id in player_ids:
        script = chance.choice(scripts)
        elapsed_ms = time_taken_ms(player_id, script, chance)
        start = opens_at + timedelta(milliseconds=chance.randint(0, max(0, open_ms - elapsed_ms)))
        games.append(DemoGame(uuid.uuid4(), player_id, script, start, elapsed_ms))
    return sorted(
        games, key=lambda game: (not game.script.won, -game.script.cleared, game.score_ms)
    )
