"""Putting results on the boards and taking them off. All of it runs inside a transaction."""

import uuid
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import Player
from games.models import Challenge, GameSession, Status
from leaderboards.index import Index
from leaderboards.models import Entry, Tally
from leaderboards.selectors.counting import listed_entries
from leaderboards.services.bulk import insert_selected


def record_result(session: GameSession) -> None:
    if session.challenge_id and _enter(GameSession.objects.filter(pk=session.pk)):
        _add_to_board(Entry.objects.get(session=session))


def enter_unrecorded(challenge: Challenge) -> None:
    """For games that were ended together, one or a million."""
    tally = lock_tally(challenge.pk)
    if _enter(challenge.sessions.filter(entry=None, finished_at__isnull=False)):
        new_edition(tally)


def relist(entries: QuerySet[Entry]) -> None:
    """Brings `listed` into line after something that it depends on has changed."""
    tallies = lock_tallies(entries.values_list("challenge", flat=True))
    in_good_standing = Exists(Player.objects.filter(pk=OuterRef("player"), is_active=True))
    entries.update(listed=Q(in_good_standing, as_guest=False))
    for tally in tallies:
        new_edition(tally)


def relist_player(player: Player) -> None:
    # Waits for a finishing move in flight, whose entry would otherwise be missed.
    list(player.sessions.filter(finished_at=None).select_for_update(no_key=True))
    relist(player.entries.all())


def merge_results(guest: Player, account: Player) -> None:
    guest.entries.filter(session__superseded=True).delete()
    joining = list(guest.entries.filter(challenge__settled_at=None).order_by("challenge"))
    guest.entries.update(player=account)
    for entry in joining:
        entry.as_guest, entry.listed = False, True
        entry.save(update_fields=["as_guest", "listed"])
        _add_to_board(entry)


def lock_tally(challenge_id: int) -> Tally:
    return Tally.objects.select_for_update().get_or_create(challenge_id=challenge_id)[0]


def lock_tallies(challenge_ids: Iterable[int]) -> list[Tally]:
    """Always in one order, so that two transactions cannot deadlock."""
    return [lock_tally(challenge_id) for challenge_id in sorted(set(challenge_ids))]


def new_edition(tally: Tally) -> None:
    transaction.on_commit(Index(tally.edition).discard)
    tally.edition, tally.count = uuid.uuid4(), listed_entries(tally.challenge_id).count()
    tally.save(update_fields=["edition", "count"])


def _add_to_board(entry: Entry) -> None:
    if not entry.listed:
        return
    tally = lock_tally(entry.challenge_id)
    tally.count += 1
    tally.save(update_fields=["count"])
    # Redis hears only of what has been committed.
    transaction.on_commit(lambda: Index(tally.edition).add([(entry.pk, entry.sort_key)]))


def _enter(sessions: QuerySet[GameSession]) -> int:
    return insert_selected(
        Entry,
        sessions.filter(superseded=False),
        session_id=F("id"),
        challenge_id=F("challenge_id"),
        player_id=F("player_id"),
        won=Q(status=Status.WON),
        cleared=F("cleared"),
        score_ms=F("score_ms"),
        as_guest=Q(player__username__isnull=True),
        listed=Q(player__username__isnull=False, player__is_active=True),
    )
