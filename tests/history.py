"""Past dailies, written straight to the database, for tests that need many days."""

from datetime import date, timedelta
from hashlib import sha256

from games import days
from games.models import Challenge, GameSession
from leaderboards.services.entries import record_result


def challenge_on(day, variant="tens", difficulty=4):
    seed = sha256(f"{day}{variant}".encode()).hexdigest()
    defaults = {"seed": seed, "difficulty": difficulty}
    return Challenge.objects.get_or_create(defaults, date=day, variant=variant)[0]


def played(player, day, *, won=True, seconds=60, variant="tens", difficulty=4, **more):
    """A result with no log."""
    start = days.opening(day) + timedelta(hours=1)
    session = GameSession.objects.create(
        player=player,
        challenge=challenge_on(day, variant, difficulty),
        variant=variant,
        status="won" if won else "ended",
        started_at=start,
        finished_at=start + timedelta(seconds=seconds),
        score_ms=1000 * seconds,
        **{"cleared": 52 if won else 10} | more,
    )
    record_result(session)
    return session


def days_before(count, today=date(2027, 1, 1)):
    """Oldest first, ending with yesterday."""
    return [today - timedelta(days=ago) for ago in range(count, 0, -1)]


def play_out(player, marks):
    """One character a day, up to yesterday: W is a win, L a loss, and a dot no game."""
    for day, mark in zip(days_before(len(marks)), marks, strict=True):
        if mark != ".":
            played(player, day, won=mark == "W")
