"""Counting a practice game that was played in the browser."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.cards import Deck
from games.engine.moves import Move
from games.engine.variants import Variant
from games.errors import SomeoneElsesGame, UnfinishedGame
from games.grades import grade
from games.models import PRACTICE, Action, GameSession, Status
from games.selectors.sessions import sessions_of
from games.services import session_rows
from games.services.playing import apply_moves
from games.services.starting import unsaved_practice

# The browser says whether a deal was seen before. This far back, the server checks for itself.
REPLAYS_CAUGHT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Upload:
    id: UUID
    variant: Variant
    deck: Deck
    moves: list[Move]
    times_ms: list[int]
    age_ms: int
    seen_before: bool


def replay(upload: Upload, now: datetime) -> tuple[GameSession, list[Action]]:
    """The game and its log, unsaved and as yet nobody's."""
    began = now - timedelta(milliseconds=upload.age_ms + max(upload.times_ms, default=0))
    session = unsaved_practice(Player(), upload.variant, upload.deck, began)
    session.id = upload.id
    times = (began + timedelta(milliseconds=ms) for ms in upload.times_ms)
    log = apply_moves(session, zip(upload.moves, times, strict=True))
    if not session.finished:
        raise UnfinishedGame(_("Only a game that was won or resigned can be uploaded."))
    if session.status == Status.WON and not upload.seen_before:
        session.record_grade = grade(upload.variant, upload.deck)
    return session, log


def save_replayed(
    player: Player, session: GameSession, log: list[Action]
) -> tuple[GameSession, bool]:
    session.player = player
    if session.record_grade and _is_a_replay(session):
        session.record_grade = None
    try:
        with transaction.atomic():
            session.save(force_insert=True)
            session_rows.add_log(log)
    except IntegrityError:
        if counted := sessions_of(player).filter(pk=session.id, occasion_code=PRACTICE).first():
            return counted, False
        raise SomeoneElsesGame(_("Another game already has that id.")) from None
    return session, True


def _is_a_replay(session: GameSession) -> bool:
    return (
        sessions_of(session.player)
        .filter(
            variant=session.variant,
            started_at__gte=session.started_at - REPLAYS_CAUGHT_FOR,
            finished_at__lte=session.finished_at,
            practice_deck=session.practice_deck,
        )
        .exists()
    )
