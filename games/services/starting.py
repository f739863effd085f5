"""Starting a game."""

import secrets
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import waits
from games.engine.cards import Deck
from games.engine.game import Game
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS, Variant
from games.errors import ChallengeClosed
from games.game_clock import Arrival
from games.models import DAILY, OCCASIONS, PRACTICE, Challenge, Deal, GameSession, new_disguise
from games.services import waiting
from games.services.playing import take_position


class Browser(NamedTuple):
    """What a game keeps of the request that began it."""

    key: str = ""
    arrival: Arrival | None = None


def start_daily(
    player: Player, challenge: Challenge, now: datetime, browser: Browser
) -> tuple[GameSession, bool]:
    """The player's one attempt, and whether it began just now."""
    if challenge.settled_at:
        # Only after the site's zone has been moved west, or its clock set back.
        raise ChallengeClosed(
            _("Today's challenge is already settled. The next opens at midnight.")
        )
    beginning = _beginning(DAILY, challenge, now, browser)
    beginning["started_at"] = max(beginning["started_at"], min(now, challenge.opens_at))
    # The unique constraint settles a race: the loser's insert fails, and it reads the winner's row.
    session, is_new = GameSession.objects.get_or_create(
        player=player, challenge=challenge, superseded=False, defaults=beginning
    )
    if is_new:
        _give_back_its_wait(session, browser)
    return session, is_new


def start_game(
    player_id: int, occasion_code: str, deal: Deal, at: datetime, browser: Browser
) -> GameSession:
    """In any contest but a daily. The caller sees to it that the player has only one."""
    beginning = _beginning(occasion_code, deal, at, browser)
    session = GameSession.objects.create(
        player_id=player_id, deal_id=deal.pk, seed=deal.seed, **beginning
    )
    _give_back_its_wait(session, browser)
    return session


def _give_back_its_wait(session: GameSession, browser: Browser) -> None:
    """The clock is running from here on, but the cards go out only after the commit."""
    if arrival := browser.arrival:
        since = arrival._replace(at=max(arrival.at, session.started_at))
        transaction.on_commit(lambda: waiting.store_the_rest([(session, since)]))


def _beginning(occasion_code: str, deal: Deal, at: datetime, browser: Browser) -> dict[str, Any]:
    arrived, clock_mark = browser.arrival or Arrival(at)
    # On an idle server the opening cards' turn is on the clock, so after a wait it is too.
    turn_began = max(arrived, at - timedelta(milliseconds=waits.TURN_MS))
    # With every card in sight, one look at a rival's game would give the whole deal away.
    is_disguised = VARIANTS[deal.variant].face_up or OCCASIONS[occasion_code].disguises(deal)
    return {
        "occasion_code": occasion_code,
        "variant": deal.variant,
        "started_at": min(at, turn_began),
        "disguise": new_disguise() if is_disguised else "",
        "browser": browser.key[:16],
        "clock_mark": clock_mark,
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
