"""Made-up games of a real deal, every move of them legal."""

import random
import uuid
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import accumulate
from typing import Any, NamedTuple

from games import days, scoring
from games.engine.game import Game
from games.engine.moves import HINT, RESIGN, UNDO
from games.engine.solver import safe_moves
from games.models import Challenge, Status

SESSION_COLUMNS = (
    *("id", "player_id", "challenge_id", "variant", "practice_deck", "superseded", "line", "hint"),
    "browser",
    *("version", "status", "cleared", "undos", "hints", "started_at", "finished_at", "score_ms"),
)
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


class DemoGame(NamedTuple):
    id: uuid.UUID
    player_id: int
    script: Script
    started_at: datetime
    elapsed_ms: int

    @property
    def score_ms(self) -> int:
        return int(scoring.score_ms(self.elapsed_ms, self.script.undos, self.script.hints))

    def session_row(self, challenge: Challenge) -> tuple[Any, ...]:
        script = self.script
        finished_at = self.started_at + timedelta(milliseconds=self.elapsed_ms)
        status = Status.WON.value if script.won else Status.ENDED.value
        return (
            *(self.id, self.player_id, challenge.pk, challenge.variant, "", False, script.line, ""),
            "",
            *(len(script.moves), status, script.cleared, script.undos, script.hints),
            *(self.started_at, finished_at, self.score_ms),
        )

    def action_rows(self) -> list[tuple[Any, ...]]:
        times = (timedelta(milliseconds=round(s * self.elapsed_ms)) for s in self.script.shares)
        return [
            (self.id, batch + 1, batch, move, self.started_at + time)
            for batch, (move, time) in enumerate(zip(self.script.moves, times, strict=True))
        ]


def make_script(challenge: Challenge, chance: random.Random) -> Script:
    game, moves = Game.begin(challenge.rules, challenge.deck), []
    patience = chance.randrange(4, 30) if chance.random() < 0.12 else None
    while not game.position.won and len(game.line) != patience:
        move = chance.choice(list(safe_moves(game.position)))
        if chance.random() < 0.01:
            moves.append(HINT)
        elif chance.random() < 0.015 and not game.play(move).position.won:
            moves += [move, UNDO]
        moves.append(move)
        game = game.play(move)
    won = game.position.won
    moves += [] if won else [RESIGN]
    times = list(accumulate(chance.lognormvariate(0, 0.6) for _ in moves))
    return Script(
        moves=[*map(str, moves)],
        shares=[time / times[-1] for time in times],
        line=",".join(map(str, game.line)),
        cleared=game.position.cleared,
        won=won,
        undos=moves.count(UNDO),
        hints=moves.count(HINT),
    )


def make_games(challenge: Challenge, player_ids: list[int], now: datetime) -> list[DemoGame]:
    """In rank order."""
    chance = random.Random(challenge.seed)
    scripts = [make_script(challenge, chance) for _ in range(min(len(player_ids), 100))]
    opens_at = challenge.opens_at
    open_ms = days.milliseconds(opens_at, min(now, challenge.closes_at))
    games = []
    for player_id in player_ids:
        script = chance.choice(scripts)
        # A player's knack lasts from day to day, so that seasons have favourites.
        knack = 0.7 + (player_id * 0.618) % 1
        elapsed_ms = round(len(script.moves) * (600 + 1300 * knack * chance.lognormvariate(0, 0.4)))
        start = opens_at + timedelta(milliseconds=chance.randint(0, max(0, open_ms - elapsed_ms)))
        games.append(DemoGame(uuid.uuid4(), player_id, script, start, elapsed_ms))
    return sorted(
        games, key=lambda game: (not game.script.won, -game.script.cleared, game.score_ms)
    )
