"""Taking a banned or deleted player out of final tables, without touching anyone else's row.

Call these inside a transaction.
"""

from datetime import datetime

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from core.bulk_rows import insert_selected
from core.expressions import NewUUID
from leaderboards.index import discard_indexes_on_commit
from leaderboards.models import Entry, FinalRank, Season, Tally, Vacancy
from leaderboards.periods import Period, first_day_with_open_points
from leaderboards.selectors.seasons import lines_of, uncounted_days


def wait_for_counting(player: Player) -> None:
    """Counting locks the all-time season, and then tallies. So call this before locking a tally."""
    all_time = Season.objects.filter(period=Period.ALL, pk__in=player.standings.values("season"))
    list(all_time.select_for_update().order_by("pk"))


def keep_points(entries: QuerySet[Entry]) -> None:
    """Before their final ranks may go, so that coming back is not scored among whoever is left."""
    points = FinalRank.objects.filter(pk=OuterRef("pk")).values("points")
    entries.filter(final__isnull=False).update(kept_points=Subquery(points))


def leave_final_days(entries: QuerySet[Entry], now: datetime) -> None:
    """Unlists those on days that are counted and whose points are final. Lock their tallies first.

    Such a day gets a new edition, but stays counted. So leave_seasons() must follow.
    """
    leaving = entries.filter(
        listed=True,
        challenge__date__lt=first_day_with_open_points(now),
        challenge__tally__ranked_edition=F("challenge__tally__edition"),
        challenge__tally__counted_edition=F("challenge__tally__edition"),
    )
    day_ids = dict(leaving.values_list("pk", "challenge"))
    left, tallies = (
        Entry.objects.filter(pk__in=day_ids),
        Tally.objects.filter(pk__in=day_ids.values()),
    )
    ranked = left.filter(final__isnull=False)
    insert_selected(Vacancy, ranked, challenge_id=F("challenge"), rank=F("final__rank"))
    keep_points(left)
    FinalRank.objects.filter(pk__in=day_ids).delete()
    left.update(listed=False)
    discard_indexes_on_commit(list(tallies.values_list("edition", flat=True)))
    tallies.update(count=F("count") - 1, edition=NewUUID())
    tallies.update(ranked_edition=F("edition"), counted_edition=F("edition"))


def leave_seasons(player: Player) -> None:
    lines, former_lines = lines_of(player)
    seasons = Season.objects.filter(
        Q(pk__in=player.standings.values("season")) | Q(pk__in=former_lines.values("season"))
    )
    # On SQLite a count may be under way, and may yet write this player's rows back.
    being_counted = uncounted_days().filter(challenge__variant__in=seasons.values("variant"))
    Tally.objects.filter(pk__in=being_counted.values("pk")).update(edition=NewUUID())
    for shown in (lines, former_lines):
        insert_selected(Vacancy, shown, season_id=F("season"), rank=F("rank"))
        Season.objects.filter(pk__in=shown.values("season")).update(players=F("players") - 1)
    Season.objects.filter(pk__in=player.championships.values("season")).update(crowned=False)
    player.standings.all().delete()
    player.formerstandings.all().delete()
