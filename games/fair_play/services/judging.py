"""Verdicts. The caller checks that the actor may judge the game at all."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Notice, Player
from accounts.services import audit, notices
from core.errors import Refusal
from games.fair_play import audit_actions
from games.fair_play.models import Review, Sign
from games.fair_play.selectors import is_moderator, latest_decision, objection
from games.fair_play.services.screening import open_file
from games.models import VERDICTS_THAT_BAR, GameSession, Verdict


@transaction.atomic
def decide(
    actor: Player, game: GameSession, verdict: Verdict, reason: str, now: datetime, *, seen: int
) -> None:
    """`seen` is the id of the latest decision that the actor was shown, or 0."""
    game.occasion.lock_for_verdict()
    review, latest, was = open_file(game), latest_decision(game), game.verdict
    if latest and latest.pk != seen:
        # Their own form, sent twice.
        if (latest.judge, latest.verdict, latest.reason) == (actor, verdict, reason):
            return
        raise Refusal(
            _("Someone has decided on this game since you opened it. Nothing was changed.")
        )
    if was == verdict and not review.is_waiting:
        return
    _give(actor, review, game, verdict, reason, now, is_blanket=False)
    is_against = verdict == Verdict.DISQUALIFIED
    action = audit_actions.DISQUALIFIED if is_against else audit_actions.APPROVED
    audit.record(actor, action, game.occasion.deal.label, reason, game.player)
    if _changes_standing(was, verdict):
        _tell_player(game, is_against=is_against)


def bar_all(actor: Player, games: Iterable[GameSession], reason: str, now: datetime) -> None:
    """For a player who is put out of a contest. The caller holds its lock, and tells them."""
    for game in games:
        review = open_file(game)
        if game.verdict != Verdict.DISQUALIFIED:
            _give(actor, review, game, Verdict.DISQUALIFIED, reason, now, is_blanket=True)


def lift_bar(actor: Player, games: Iterable[GameSession], reason: str, now: datetime) -> None:
    """Each game is again as `bar_all` found it, so one that was disqualified by itself stays so."""
    for game in games:
        review, bar = open_file(game), latest_decision(game)
        if bar and bar.is_blanket and bar.verdict == Verdict.DISQUALIFIED:
            # It may have been screened only since.
            is_held = bar.was == Verdict.NONE and Sign.TOO_FAST in review.signs
            verdict = Verdict.HELD if is_held else Verdict(bar.was)
            _give(actor, review, game, verdict, reason, now, is_blanket=True)


def _give(
    actor: Player,
    review: Review,
    game: GameSession,
    verdict: Verdict,
    reason: str,
    now: datetime,
    *,
    is_blanket: bool,
) -> None:
    if refusal := objection(actor, game, verdict):
        raise refusal
    was, game.verdict = game.verdict, verdict
    game.save(update_fields=["verdict"])
    is_undecided = verdict in (Verdict.NONE, Verdict.HELD)
    review.is_waiting = is_undecided and bool(review.signs or review.reports.exists())
    review.save(update_fields=["is_waiting"])
    review.decisions.create(
        judge=actor,
        by_moderator=is_moderator(actor),
        is_blanket=is_blanket,
        was=was,
        verdict=verdict,
        reason=reason,
        at=now,
    )
    if _changes_standing(was, verdict):
        game.occasion.follow_verdict(now)


def _changes_standing(was: str, verdict: str) -> bool:
    """Approving a game that counted all along is no news to anyone."""
    return was != verdict and (was in VERDICTS_THAT_BAR or verdict in VERDICTS_THAT_BAR)


def _tell_player(game: GameSession, *, is_against: bool) -> None:
    codes = Notice.Code.RESTORED, Notice.Code.DISQUALIFIED
    # An earlier verdict that they have not read is no longer true.
    game.player.notices.filter(code__in=codes, data__game=str(game.id)).delete()
    notices.leave(game.player, codes[is_against], game=str(game.id))
