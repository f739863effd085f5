"""The site's calendar. A day runs from midnight to midnight in the site's zone."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

ONE_DAY = timedelta(days=1)
GRACE = timedelta(minutes=15)
# Settling waits no longer than this for games whose deadline has moved.
LONGEST_OVERRUN = timedelta(minutes=15)
# A move that came in time may wait 6 s in its lane. So a game ends at its limit only once no such
# move is in hand, or else this long after.
LONGEST_QUEUE = timedelta(seconds=8)


def day_at(moment: datetime) -> date:
    return moment.astimezone(timezone.get_default_timezone()).date()


def opening(day: date) -> datetime:
    # In UTC, because sums on local times ignore a change of the clocks.
    return datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)


def closing(day: date) -> datetime:
    return opening(day + ONE_DAY)


def deadline(day: date) -> datetime:
    """When an attempt begun before midnight runs out of time."""
    return closing(day) + GRACE


def milliseconds(start: datetime, end: datetime) -> int:
    """Never negative, even if the machine's clock was set back in between."""
    return max(0, (end - start) // timedelta(milliseconds=1))
