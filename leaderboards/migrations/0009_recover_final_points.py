"""A result that left a day after its points were final lost them, and was scored afresh on return.

They can be worked out again wherever the day's field is still whole, so where nobody was erased.
"""

from bisect import bisect_right
from calendar import monthrange
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

BARS = ("banned", "disqualified", "held")


def recover(apps: Any, editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    bans = rows("accounts.AuditRecord").filter(action__in=["banned", "unbanned"]).order_by("pk")
    decisions = rows("fair_play.Decision").order_by("pk")
    could_count = rows("leaderboards.Entry").filter(
        as_guest=False,
        saw_deal=False,
        superseded=False,
        challenge__void_reason="",
        challenge__settled_at__isnull=False,
    )
    moved = could_count.filter(
        Q(player__in=bans.values("player"))
        | Q(session__in=decisions.values("review"))
        | Q(listed=False)
    )
    for challenge in rows("games.Challenge").filter(pk__in=moved.values("challenge")):
        final_at = _when_final(challenge.date)
        if timezone.now() < final_at:
            continue
        suspects = list(moved.filter(challenge=challenge).select_related("session"))
        stood = [each for each in suspects if _stood_at(final_at, each, bans, decisions)]
        others = could_count.filter(challenge=challenge).exclude(
            pk__in=[each.pk for each in suspects]
        )
        _mend_day(
            rows, challenge, stood, list(others.values_list("sort_key", "cleared", "final__points"))
        )
    # So that the job notes who contested each league's week, before anyone more leaves.
    rows("leaderboards.Season").filter(period="week").update(crowned=False)


def _when_final(day: date) -> datetime:
    days_left = min(6 - day.weekday(), monthrange(day.year, day.month)[1] - day.day)
    return datetime.combine(
        day + timedelta(days_left + 1), time(0, 15), timezone.get_default_timezone()
    )


def _stood_at(moment: datetime, entry: Any, bans: Any, decisions: Any) -> bool:
    own = decisions.filter(review=entry.session_id)
    verdict = (
        own.filter(at__gte=moment).values_list("was", flat=True).first() or entry.session.verdict
    )
    ban = bans.filter(player=entry.player_id, at__lt=moment).values_list("action", flat=True).last()
    return verdict not in BARS and ban not in BARS


def _mend_day(
    rows: Any, challenge: Any, stood: list[Any], others: list[tuple[int, int, int]]
) -> None:
    field = sorted(
        [each.sort_key for each in stood if each.cleared]
        + [key for key, cleared, _ in others if cleared]
    )

    def points(key: int, cleared: int) -> int:
        return 100 * (len(field) - bisect_right(field, key) + 1) // len(field) if cleared else 0

    # Those who never left have their true points, which shows whether this is the field of then.
    if not others or any(points(key, cleared) != stored for key, cleared, stored in others):
        return
    for entry in stood:
        true = points(entry.sort_key, entry.cleared)
        rows("leaderboards.Entry").filter(pk=entry.pk).update(kept_points=true)
        if (
            rows("leaderboards.FinalRank")
            .filter(pk=entry.pk)
            .exclude(points=true)
            .update(points=true)
        ):
            rows("leaderboards.Tally").filter(challenge=challenge).update(counted_edition=None)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0008_keep_what_was_won")]
    operations = [migrations.RunPython(recover)]
