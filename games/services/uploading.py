"""Counting a practice game that was played in the browser."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import IntegrityError, transaction

from accounts.models import Player
from games.engine.cards import Deck
from games.engine.moves import Move
from games.engine.variants import Variant
from games.errors import SomeoneElsesGame, UnfinishedGame
from games.models import Action, GameSession
from games.selectors.sessions import sessions_of
from games.services.playing import apply_moves
from games.services.starting import unsaved_practice


@dataclass(frozen=True)
class Upload:
    id: UUID
    variant: Variant
    deck: Deck
    moves: list[Move]
    times_ms: list[int]
    age_ms: int


def record_practice(player: Player, upload: Upload, now: datetime) -> tuple[GameSession, bool]:
    """Replays every move. Returns the session, and whether it is new: its id counts only once."""
    began = now - timedelta(milliseconds=upload.age_ms + max(upload.times_ms, default=0))
    session = unsaved_practice(player, upload.variant, upload.deck, began)
    session.id = upload.id
    times = (began + timedelta(milliseconds=ms) for ms in upload.times_ms)
    log = apply_moves(session, zip(upload.moves, times, strict=True))
    if not session.finished:
        raise UnfinishedGame("Only a game that was won or resigned can be uploaded.")
    try:
        with transaction.atomic():
            session.save(force_insert=True)
            Action.objects.bulk_create(log)
    except IntegrityError:
        if counted := sessions_of(player).filter(pk=upload.id, challenge=None).first():
            return counted, False
        raise SomeoneElsesGame("Another game already has that id.") from None
    return session, True
