"""Starting a game."""

import secrets
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.cards import Deck
from games.engine.game import Game
from games.engine.seeds import deck_from_seed
from games.engine.variants import Variant
from games.errors import ChallengeClosed
from games.models import DAILY, OCCASIONS, PRACTICE, Challenge, Deal, GameSession, new_disguise
from games.services.playing import take_position


class Browser(NamedTuple):
    """What a game keeps of the request that began it."""

    key: str = ""
    clock_mark: str = ""


def start_daily(
    player: Player, challenge: Challenge, now: datetime, browser: Browser
) -> tuple[GameSession, bool]:
    """The player's one attempt, and whether it began just now."""
    if challenge.settled_at:
        # Only after the site's zone has been moved west, or its clock set back.
        raise ChallengeClosed(
            _("Today's challenge is already settled. The next opens at midnight.")
        )
    # The unique constraint settles a race: the loser's insert fails, and it reads the winner's row.
    return GameSession.objects.get_or_create(
        player=player,
        challenge=challenge,
        superseded=False,
        defaults=_beginning(DAILY, challenge, now, browser),
    )


def start_game(
    player_id: int, occasion_code: str, deal: Deal, at: datetime, browser: Browser
) -> GameSession:
    """In any contest but a daily. The caller sees to it that the player has only one."""
    beginning = _beginning(occasion_code, deal, at, browser)
    return GameSession.objects.create(
        player_id=player_id, deal_id=deal.pk, seed=deal.seed, **beginning
    )


def _beginning(occasion_code: str, deal: Deal, at: datetime, browser: Browser) -> dict[str, Any]:
    return {
        "occasion_code": occasion_code,
        "variant": deal.variant,
        "started_at": at,
        "disguise": new_disguise() if OCCASIONS[occasion_code].disguises(deal) else "",
        "browser": browser.key[:16],
        "clock_mark": browser.clock_mark,
    }


def start_practice(
    player: Player, variant: Variant, deck: Deck | None, now: datetime
) -> GameSession:
    session = unsaved_practice(player, variant, deck or deck_from_seed(secrets.token_hex(32)), now)
    session.save(force_insert=True)
    return session


def unsaved_practice(player: Player, variant: Variant, deck: Deck, now: datetime) -> GameSession:
    session = GameSession(
        player=player,
        occasion_code=PRACTICE,
        variant=variant.id,
        practice_deck=" ".join(deck),
        started_at=now,
    )
    # Some deals are stuck, or even won, before the first move.
    take_position(session, Game.begin(variant, deck), now)
    return session
