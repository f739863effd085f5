"""Starting a game."""

import secrets
from datetime import datetime

from accounts.models import Player
from games.engine.cards import Deck
from games.engine.game import Game
from games.engine.seeds import deck_from_seed
from games.engine.variants import Variant
from games.errors import ChallengeClosed
from games.models import Challenge, GameSession, new_disguise
from games.services.playing import take_position


def start_daily(
    player: Player, challenge: Challenge, now: datetime, browser_key: str = "", clock_mark: str = ""
) -> tuple[GameSession, bool]:
    """The player's one attempt, and whether it began just now."""
    if challenge.settled_at:
        # Only after the site's zone has been moved west, or its clock set back.
        raise ChallengeClosed("Today's challenge is already settled. The next opens at midnight.")
    # The unique constraint settles a race: the loser's insert fails, and it reads the winner's row.
    return GameSession.objects.get_or_create(
        player=player,
        challenge=challenge,
        superseded=False,
        defaults={
            "variant": challenge.variant,
            "started_at": now,
            "disguise": new_disguise() if challenge.disguised else "",
            "browser": browser_key[:16],
            "clock_mark": clock_mark,
        },
    )


def start_practice(
    player: Player, variant: Variant, deck: Deck | None, now: datetime
) -> GameSession:
    session = unsaved_practice(player, variant, deck or deck_from_seed(secrets.token_hex(32)), now)
    session.save(force_insert=True)
    return session


def unsaved_practice(player: Player, variant: Variant, deck: Deck, now: datetime) -> GameSession:
    session = GameSession(
        player=player, variant=variant.id, practice_deck=" ".join(deck), started_at=now
    )
    # Some deals are stuck, or even won, before the first move.
    take_position(session, Game.begin(variant, deck), now)
    return session
