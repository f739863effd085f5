"""Starting a game."""

import secrets
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.cards import Deck
from games.engine.game import Game
from games.engine.seeds import deck_from_seed
from games.engine.variants import Variant
from games.errors import ChallengeClosed
from games.models import Challenge, GameSession, new_disguise
from games.services.playing import take_position


class Browser(NamedTuple):
    """What a game keeps of the request that began it."""

    key: str = ""
    clock_mark: str = ""


def start_daily(
    player: Player, challenge: Challenge, now: datetime, browser_key: str = "", clock_mark: str = ""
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
        defaults=_beginning(
            challenge.rules, now, Browser(browser_key, clock_mark), challenge.disguised
        ),
    )


def start_timed(
    player_id: int,
    variant: Variant,
    seed: str,
    at: datetime,
    browser: Browser,
    *,
    disguised: bool,
    race_id: UUID | None = None,
    round_id: UUID | None = None,
) -> GameSession:
    """A game in a race or in a tournament's round. The caller sees to it that there is only one."""
    beginning = _beginning(variant, at, browser, disguised)
    return GameSession.objects.create(
        player_id=player_id, seed=seed, race_id=race_id, round_id=round_id, **beginning
    )


def _beginning(variant: Variant, at: datetime, browser: Browser, disguised: bool) -> dict[str, Any]:
    return {
        "variant": variant.id,
        "started_at": at,
        "disguise": new_disguise() if disguised else "",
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
        player=player, variant=variant.id, practice_deck=" ".join(deck), started_at=now
    )
    # Some deals are stuck, or even won, before the first move.
    take_position(session, Game.begin(variant, deck), now)
    return session
