"""What has happened since a player last looked. It is found when they come, and told once."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, transaction

from accounts.models import Notice, Player
from accounts.services import notices
from games import days
from leaderboards.models import Entry, Membership
from leaderboards.progress.models import Told
from leaderboards.progress.selectors.careers import entries_between
from leaderboards.selectors.vacancies import day_rank

OLDEST_NEWS = timedelta(days=7)


def gather(player: Player, now: datetime) -> None:
    """Leaves it as notices. A guest has no rank and no league, and so no such news."""
    if player.is_guest:
        return
    today = days.day_at(now)
    recent = entries_between(player, today - OLDEST_NEWS, today).filter(
        listed=True, challenge__void_reason=""
    )
    ranked = recent.annotate(rank=day_rank()).select_related("challenge__tally", "session")
    own = list(ranked.order_by("pk"))
    if own:
        told = Told.objects.filter(player=player).first() or Told(player=player)
        # A database that takes no writes just now must not cost the page. The news can wait.
        with suppress(DatabaseError):
            _tell_final_ranks(told, [entry for entry in own if entry.challenge.date < today])
            _tell_who_overtook(told, [entry for entry in own if entry.challenge.date == today])


def untold_badges(player: Player, earned: list[str]) -> list[str]:
    """Those that have never been announced, and from now on count as having been."""
    if not earned:
        return []
    told = Told.objects.filter(player=player).first() or Told(player=player)
    untold = [badge for badge in earned if badge not in told.badges]
    if untold:
        with suppress(DatabaseError), transaction.atomic():
            return untold if _claim(told, "badges", told.badges + untold) else []
    return []


def _tell_final_ranks(told: Told, earlier: list[Any]) -> None:
    """Of the last day that they played, once all of its ranks are in."""
    day = max((entry.challenge.date for entry in earlier), default=None)
    entries = [entry for entry in earlier if entry.challenge.date == day]
    is_new = day is not None and (told.final_ranks_of is None or told.final_ranks_of < day)
    if is_new and all(entry.rank for entry in entries):
        ranks = [[e.challenge.variant, e.rank, e.challenge.tally.count] for e in entries]
        with transaction.atomic():
            if _claim(told, "final_ranks_of", day):
                notices.leave(told.player, Notice.Code.FINAL_RANKS, day=str(day), ranks=ranks)


def _tell_who_overtook(told: Told, todays: list[Entry]) -> None:
    """League mates who finished after the player, and better."""
    if not todays:
        return
    own = {entry.challenge_id: entry for entry in todays}
    mates = Membership.objects.filter(league__in=told.player.memberships.values("league"))
    theirs = Entry.objects.filter(
        challenge__in=own, superseded=False, listed=True, player__in=mates.values("player")
    )
    passed = [
        (finished_at, own[challenge_id].challenge, player_id)
        for challenge_id, key, finished_at, player_id in theirs.values_list(
            "challenge", "sort_key", "session__finished_at", "player"
        )
        if key < own[challenge_id].sort_key
        and finished_at
        and finished_at
        > max(filter(None, [own[challenge_id].session.finished_at, told.overtaken_at]))
    ]
    if not passed:
        return
    with transaction.atomic():
        if _claim(told, "overtaken_at", max(at for at, _, _ in passed)):
            for challenge in {challenge for _, challenge, _ in passed}:
                rivals = [player_id for _, each, player_id in passed if each == challenge]
                code, day = Notice.Code.OVERTAKEN, str(challenge.date)
                notices.leave(told.player, code, day=day, variant=challenge.variant, rivals=rivals)


def _claim(told: Told, field: str, value: Any) -> bool:
    """Of two pages that load at once, one gets True."""
    Told.objects.bulk_create([Told(pk=told.pk)], ignore_conflicts=True)
    as_read = Told.objects.filter(pk=told.pk, **{field: getattr(told, field)})
    return bool(as_read.update(**{field: value}))
