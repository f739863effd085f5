"""Putting results on the boards and taking them off.

All of it runs inside a transaction, except the two functions that work in bulk_work.step()s.
"""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from core import bulk_work
from core.built_once import built_once
from core.bulk_rows import Select, insert, insert_selected
from core.expressions import NewUUID
from games.fair_play.services import screening
from games.models import VERDICTS_THAT_COUNT, Challenge, GameSession, Status
from games.selectors.challenges import saw_deal_by
from leaderboards.index import CHUNK, Index, discard_indexes_on_commit
from leaderboards.models import Entry, Tally
from leaderboards.selectors.counting import listed_entries
from leaderboards.services import withdrawing

RESULTS_A_STEP = 100
# An entry's columns, from its session's.
ENTRY_VALUES: dict[str, Any] = {
    "session_id": F("id"),
    "challenge_id": F("challenge_id"),
    "player_id": F("player_id"),
    "won": Q(status=Status.WON),
    "cleared": F("cleared"),
    "score_ms": F("score_ms"),
    "superseded": F("superseded"),
    "as_guest": Q(player__username__isnull=True),
    "saw_deal": saw_deal_by("finished_at"),
    "listed": Q(
        ~saw_deal_by("finished_at"),
        player__username__isnull=False,
        player__is_active=True,
        superseded=False,
        verdict__in=VERDICTS_THAT_COUNT,
    ),
}


def record_result(session: GameSession) -> None:
    # First, so that a held result is never on the board. The slow signs are left to pace_checks.py.
    screening.note(session, screening.quick_signs(screening.log_to_screen(session)))
    if insert(Entry, Select(list(ENTRY_VALUES), *_entry_to_make(session.pk))):
        [entry] = Entry.objects.raw(*_entry_of(session.pk))
        _add_to_board(entry)


def enter_unrecorded(challenge: Challenge) -> None:
    """For games that were ended together, one or a million."""
    unrecorded = Q(entry=None, finished_at__isnull=False)
    with bulk_work.whole():
        lock_tally(challenge.pk)
        last_before = Entry.objects.aggregate(last=Max("pk", default=0))["last"]
        for sessions in bulk_work.parts(challenge.sessions.filter(unrecorded), RESULTS_A_STEP):
            with bulk_work.step():
                # In the order of players, most of the indexes are walked once.
                ended = sessions.filter(unrecorded).order_by("player_id")
                insert_selected(Entry, ended, **ENTRY_VALUES)
        with bulk_work.step():
            tally, listed = lock_tally(challenge.pk), listed_entries(challenge)
            added = listed.filter(pk__gt=last_before).values_list("id", "sort_key")
            _note_additions(tally, listed.count(), added.iterator(CHUNK))


def relist(entries: QuerySet[Entry]) -> None:
    """Brings `listed` into line after something that it depends on has changed."""
    with _changing_boards(entries):
        withdrawing.keep_points(entries)
        _derive_listed(entries)


def relist_player(player: Player, now: datetime) -> None:
    """After a ban, or its lifting."""
    if Player.objects.filter(pk=player.pk, is_active=False).exists():
        _withdraw(player, player.entries.all(), now)
    else:
        _wait_for_moves_in_flight(player)
    relist(player.entries.all())


def erase_results(player: Player) -> None:
    now = timezone.now()
    for entries in bulk_work.parts(player.entries.all(), RESULTS_A_STEP):
        with bulk_work.step():
            _withdraw(player, entries, now)
            with _changing_boards(entries):
                entries.delete()


def merge_results(guest: Player, account: Player) -> None:
    guest.entries.filter(session__superseded=True).update(superseded=True)
    open_days = guest.entries.filter(challenge__settled_at=None, superseded=False)
    joining = Entry.objects.filter(pk__in=list(open_days.values_list("pk", flat=True)))
    guest.entries.update(player=account)
    joining.update(as_guest=False)
    account.entries.filter(saw_deal_by("session__finished_at")).update(saw_deal=True)
    _derive_listed(joining)
    for entry in joining.order_by("challenge"):
        _add_to_board(entry)


def lock_tally(challenge_id: int) -> Tally:
    return Tally.objects.select_for_update().get_or_create(challenge_id=challenge_id)[0]


def lock_tallies(challenge_ids: Iterable[int]) -> list[Tally]:
    """Always in one order, so that two transactions cannot deadlock."""
    wanted = set(challenge_ids)
    tallies = Tally.objects.filter(pk__in=wanted).order_by("pk")
    missing = sorted(wanted - set(tallies.values_list("pk", flat=True)))
    Tally.objects.bulk_create([Tally(pk=key) for key in missing], ignore_conflicts=True)
    return list(tallies.select_for_update())


def new_edition(tally: Tally) -> None:
    transaction.on_commit(Index(tally.edition).discard)
    tally.edition, tally.count = uuid.uuid4(), listed_entries(tally.challenge_id).count()
    tally.save(update_fields=["edition", "count"])


@contextmanager
def _changing_boards(entries: QuerySet[Entry]) -> Iterator[None]:
    """Gives a new edition to each board that these entries join or leave meanwhile.

    It takes a few statements, however many days there are and however many play them.
    """
    tallies = lock_tallies(entries.values_list("challenge", flat=True))
    listed = entries.filter(listed=True).values_list("challenge", flat=True)
    before = Counter(listed.all())
    yield
    after = Counter(listed.all())
    by_change = defaultdict(list)
    for tally in tallies:
        if change := after[tally.pk] - before[tally.pk]:
            by_change[change].append(tally.pk)
    for change, keys in by_change.items():
        Tally.objects.filter(pk__in=keys).update(count=F("count") + change, edition=NewUUID())
    outdated = [tally.edition for tally in tallies if after[tally.pk] != before[tally.pk]]
    discard_indexes_on_commit(outdated)


def _withdraw(player: Player, entries: QuerySet[Entry], now: datetime) -> None:
    # Every caller takes these three locks in this order, so that none can deadlock.
    withdrawing.wait_for_counting(player)
    _wait_for_moves_in_flight(player)
    lock_tallies(entries.values_list("challenge", flat=True))
    withdrawing.leave_final_days(entries, now)
    withdrawing.leave_seasons(player)


def _wait_for_moves_in_flight(player: Player) -> None:
    """A finishing move's entry would otherwise be missed."""
    list(player.sessions.filter(finished_at=None).select_for_update(no_key=True))


def _derive_listed(entries: QuerySet[Entry]) -> None:
    counts = GameSession.objects.filter(
        pk=OuterRef("session"), player__is_active=True, verdict__in=VERDICTS_THAT_COUNT
    )
    entries.update(listed=Q(Exists(counts), as_guest=False, saw_deal=False, superseded=False))


def _add_to_board(entry: Entry) -> None:
    if not entry.listed:
        return
    tally = lock_tally(entry.challenge_id)
    _note_additions(tally, tally.count + 1, [(entry.pk, entry.sort_key)])


def _note_additions(tally: Tally, count: int, ids_and_keys: Iterable[tuple[int, int]]) -> None:
    tally.count = count
    # A guest's result can join a day that is in the midst of being settled.
    tally.ranked_edition = tally.counted_edition = None
    tally.save(update_fields=["count", "ranked_edition", "counted_edition"])
    # Redis hears only of what has been committed.
    transaction.on_commit(lambda: Index(tally.edition).add(ids_and_keys))


@built_once
def _entry_to_make(session_id: uuid.UUID) -> QuerySet[GameSession, Any]:
    return GameSession.objects.filter(pk=session_id).values_list(*ENTRY_VALUES.values())


@built_once
def _entry_of(session_id: uuid.UUID) -> QuerySet[Entry]:
    return Entry.objects.filter(session=session_id)
