"""Choosing a real, finished game for someone who finds nobody to race."""

import random
from statistics import median
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.engine.variants import Variant
from games.models import VERDICTS_THAT_COUNT, GameSession, Status
from games.races.models import Kind, Racer, Role
from games.races.recording import Recording
from games.selectors.summaries import summary
from leaderboards.models import Entry
from leaderboards.selectors.results import PUBLIC

# Only the site's latest games are searched, so that the cost does not grow with its age.
LATEST_GAMES = 2_000
OWN_WINS = 10
NEAREST = 5


def recording_for(player: Player, variant: Variant) -> Recording | None:
    """One of the wins nearest to the player's usual time, or to the middle of them all."""
    scores = dict(_public_wins(player, variant))
    if not scores:
        return None
    own = player.sessions.filter(variant=variant.id, status=Status.WON).order_by("-started_at")
    own_scores = [ms for ms in own.values_list("score_ms", flat=True)[:OWN_WINS] if ms]
    level = median(own_scores or scores.values())
    nearest = sorted(scores, key=lambda game: abs(scores[game] - level))[:NEAREST]
    games = GameSession.objects.filter(pk__in=nearest).select_related("challenge")
    choices = [(game, _seed_to_share(game, player)) for game in games]
    game, seed = random.choice([choice for choice in choices if choice[1]] or choices)
    return Recording(game, summary(game).pace(), seed)


def _public_wins(player: Player, variant: Variant) -> list[tuple[UUID, Any]]:
    """From dailies and quick races. A room's games are its own."""
    dailies = _latest(Entry.objects.all()).filter(
        PUBLIC,
        won=True,
        challenge__variant=variant.id,
    )
    raced = _latest(Racer.objects.all()).filter(
        role=Role.RACING,
        race__kind=Kind.QUICK,
        race__variant=variant.id,
        race__settled_at__isnull=False,
        race__cancelled_at=None,
        session__status=Status.WON,
        session__verdict__in=VERDICTS_THAT_COUNT,
        player__is_active=True,
    )
    usable = Q(~Q(session__review__is_waiting=True), ~Q(player=player), session__version__gt=0)
    return [
        *dailies.filter(usable).values_list("session", "score_ms"),
        *raced.filter(usable).values_list("session", "session__score_ms"),
    ]


def _latest(rows: QuerySet[Any]) -> QuerySet[Any]:
    """As a range of keys: given a subquery, PostgreSQL reads the whole table."""
    first = rows.order_by("-pk").values_list("pk", flat=True)[LATEST_GAMES - 1 :].first()
    return rows.filter(pk__gte=first or 0)


def _seed_to_share(game: GameSession, player: Player) -> str | None:
    """None if the deal is still secret, or the player has met it."""
    deal = game.occasion.deal
    has_met = player.sessions.filter(Q(seed=deal.seed) | Q(challenge__seed=deal.seed)).exists()
    return None if has_met or not deal.settled_at else str(deal.seed)
