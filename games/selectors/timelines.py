"""A game as it unfolded, rebuilt from its log."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.functional import cached_property

from core.reads_by_id import ReadById
from games import days, scoring
from games.engine import solver
from games.engine.cards import PACK, Deck
from games.engine.game import Game
from games.engine.moves import HINT, RESIGN, Move, parse_move
from games.engine.position import Position
from games.engine.variants import VARIANTS
from games.models import Action, GameSession

# A log spells each move in one way, so there are few.
_stored_move = cache(parse_move)


class Logged(NamedTuple):
    move: Move
    # On the game's clock, so without the time that was given back.
    at_ms: int
    batch: int
    made_in_wait: bool = False


class Step(NamedTuple):
    move: Move
    at_ms: int
    took_ms: int
    before: Game
    after: Game
    # In a game of many deals: how many had been won before this step.
    deals_behind: int = 0


class Moment(NamedTuple):
    """A board as it stood, and a move that was there."""

    at_ms: int
    took_ms: int
    position: Position
    move: Move


class Pace(NamedTuple):
    # On the score's clock, so with the penalties paid so far.
    at_ms: int
    cleared: int


@dataclass(frozen=True)
class Timeline:
    session: GameSession
    log: list[Logged]

    def steps(self) -> list[Step]:
        return self._steps

    @cached_property
    def _steps(self) -> list[Step]:
        return list(self._unfold())

    def _unfold(self) -> Iterator[Step]:
        game, previous_ms = Game.begin(VARIANTS[self.session.variant], self.session.deck), 0
        occasion, behind = self.session.occasion, 0
        for move, at_ms, *_ in self.log:
            if not occasion.has_one_deal and game.position.won:
                behind += 1
                game = Game.begin(game.position.variant, occasion.deck_after(behind))
            before = game
            if move not in (HINT, RESIGN):
                game = game.undo(move.steps) if move.is_undo else game.play(move)
            yield Step(move, at_ms, at_ms - previous_ms, before, game, behind)
            previous_ms = at_ms

    def exactly_timed(self) -> list[bool]:
        """For each action, whether its arrival says when it was made."""
        sizes = Counter(entry.batch for entry in self.log)
        return [sizes[entry.batch] == 1 and not entry.made_in_wait for entry in self.log]

    def cards_dealt(self) -> Deck:
        """Every card that the player was shown, and no other, one deal after another."""
        session, behind = self.session, self.session.deals_behind
        # Keeping a long game's steps would lengthen garbage collections, which stop every move.
        steps = (step for step in self._unfold() if step.deals_behind == behind)
        talons = (len(step.after.position.talon) for step in steps)
        fewest = min(talons, default=len(session.game.position.talon))
        won = [card for number in range(behind) for card in session.occasion.deck_after(number)]
        return (*won, *session.deck_in_play[: len(PACK) - fewest])

    def pace(self) -> list[Pace]:
        undos = hints = 0
        points, has_penalties = [Pace(0, 0)], self.session.occasion.has_penalties
        for step in self.steps():
            if has_penalties:
                undos, hints = undos + step.move.is_undo, hints + (step.move == HINT)
            cleared = step.deals_behind * len(PACK) + step.after.position.cleared
            if cleared != points[-1].cleared:
                points.append(Pace(scoring.score_ms(step.at_ms, undos, hints), cleared))
        return points

    def line_times(self) -> list[tuple[Move, int]]:
        """How long each move that stands took. Time lost on an undone move goes to the next."""
        line: list[Logged] = []
        for entry in self.log:
            if entry.move.is_undo:
                del line[-entry.move.steps :]
            elif entry.move not in (HINT, RESIGN):
                line.append(entry)
        starts = [0, *(entry.at_ms for entry in line)]
        return [
            (entry.move, entry.at_ms - start) for entry, start in zip(line, starts, strict=False)
        ]

    def early_parks(self) -> list[Moment]:
        if not VARIANTS[self.session.variant].talon_waits:
            return []
        return [
            Moment(step.at_ms, step.took_ms, step.before.position, step.move)
            for step in self.steps()
            if not step.before.position.reserve
            and not solver.is_safe(step.before.position, step.move)
        ]


def timelines(sessions: Sequence[GameSession], first: int | None = None) -> list[Timeline]:
    """With `first`, only that many actions of each game."""
    logs: dict[UUID, list[Sequence[Any]]] = defaultdict(list)
    for session_id, *row in _log_reader(first)([session.id for session in sessions]):
        logs[session_id].append(row)
    return [Timeline(session, _read(logs[session.id], session.started_at)) for session in sessions]


def timeline(session: GameSession, first: int | None = None) -> Timeline:
    return timelines([session], first)[0]


@cache
def _log_reader(first: int | None) -> ReadById:
    """Prepared, since every finish of a daily reads its log."""
    actions = Action.objects.filter(number__lte=first) if first else Action.objects.all()
    columns = ("session", "move", "at", "batch", "given_back_ms", "made_in_wait")
    rows = actions.order_by("session", "number").values_list(*columns)
    return ReadById(lambda ids: rows.filter(session__in=ids))


def _read(rows: Iterable[Sequence[Any]], start: datetime) -> list[Logged]:
    log, at_ms = [], 0
    for move, at, batch, given_back_ms, made_in_wait in rows:
        # An old log may step back where the server's clock did.
        at_ms = max(at_ms, days.milliseconds(start, at) - given_back_ms)
        log.append(Logged(_stored_move(move), at_ms, batch, made_in_wait))
    return log
