"""The queue, and the one rule on who may see and judge a game."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.errors import Refusal
from games.fair_play.models import Decision, Review
from games.models import OCCASIONS, GameSession, Verdict
from games.selectors.sessions import finished_game

JUDGE = "fair_play.judge_game"


def queue() -> QuerySet[Review]:
    moot = Q(
        *(Q(each.moot, occasion_code=code) for code, each in OCCASIONS.items()), _connector=Q.OR
    )
    is_moot = Exists(GameSession.objects.filter(moot, pk=OuterRef("session")))
    return Review.objects.filter(~is_moot, is_waiting=True, session__player__is_active=True)


def is_moot(game: GameSession) -> bool:
    return GameSession.objects.filter(game.occasion.moot, pk=game.pk).exists()


def is_moderator(actor: Player) -> bool:
    return actor.is_staff and actor.has_perm(JUDGE)


def may_judge(actor: Player | None, game: GameSession) -> bool:
    occasion = game.occasion
    return bool(
        actor and occasion.is_contest and (is_moderator(actor) or occasion.is_run_by(actor))
    )


def latest_decision(game: GameSession) -> Decision | None:
    return Decision.objects.filter(review=game.pk).order_by("pk").last()


def self_interest(actor: Player, player_id: int, verdict: str, *, is_rival: bool) -> Refusal | None:
    """A judge may decide against their own interest, and only a superuser in favour of it."""
    is_own, is_against = actor.pk == player_id, verdict == Verdict.DISQUALIFIED
    if is_own and not (is_against or actor.is_superuser):
        return Refusal(_("You cannot decide in your own favour. Ask a moderator of the site."))
    if is_rival and is_against and not (is_own or actor.is_superuser):
        return Refusal(
            _("You cannot disqualify your own rival. Report their game to a moderator of the site.")
        )
    return None


def objection(actor: Player, game: GameSession, verdict: str) -> Refusal | None:
    """Why someone who may judge this game may not give it this verdict."""
    latest = latest_decision(game)
    is_settled_above = (
        latest
        and latest.by_moderator
        and latest.verdict in (Verdict.APPROVED, Verdict.DISQUALIFIED)
    )
    if is_settled_above and verdict != game.verdict and not is_moderator(actor):
        return Refusal(
            _("A moderator of the site has decided on this game, so only one may change that.")
        )
    return self_interest(actor, game.player_id, verdict, is_rival=game.occasion.is_rival(actor))


def may_watch(viewer: Player | None, game: GameSession) -> bool:
    """One's own game at once; another's once its deal is settled, or a judge has been shown it."""
    occasion = game.occasion
    if viewer and viewer.pk == game.player_id:
        return True
    if viewer and may_judge(viewer, game):
        return bool(occasion.deal.settled_at) or occasion.has_shown_deal_to(viewer)
    return occasion.is_open_to(viewer) and bool(occasion.deal.settled_at)


def replayable(session_id: UUID, viewer: Player | None) -> GameSession | None:
    game = finished_game(session_id)
    return game if game and may_watch(viewer, game) else None


def may_report(viewer: Player | None, game: GameSession) -> bool:
    if viewer is None or viewer.pk == game.player_id or not game.occasion.is_open_to(viewer):
        return False
    return game.verdict != Verdict.DISQUALIFIED and not is_moot(game)


def exported_reports(player: Player) -> list[Any]:
    return list(player.game_reports.order_by("pk").values("at", "reason", result=F("review")))
