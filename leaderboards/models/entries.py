import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models import Challenge, GameSession
from leaderboards import ordering


class Entry(models.Model):
    """The result of a player's attempt at a challenge."""

    session = models.OneToOneField(GameSession, models.CASCADE, related_name="entry")
    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    won = models.BooleanField()
    cleared = models.PositiveSmallIntegerField()
    score_ms = models.PositiveBigIntegerField()
    sort_key = models.GeneratedField(
        expression=ordering.sort_key(), output_field=models.BigIntegerField(), db_persist=True
    )
    # Played by a guest who had not signed up by the time the day was settled.
    as_guest = models.BooleanField()
    # On the public board. services/entries.py derives it, so that one index serves every board.
    listed = models.BooleanField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_entry_a_challenge"),
        ]
        indexes = [
            # Serves a page of the board, and the count of entries ahead of one.
            models.Index(
                fields=["challenge", "sort_key", "id"], condition=Q(listed=True), name="board_order"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.challenge}"


class FinalRank(models.Model):
    """Where a listed entry stood when its day was settled.

    A table of its own, since inserting a day's ranks is several times as fast as updating entries.
    """

    # Derived rows are rewritten whole, and checking a foreign key for each would double the time.
    entry = models.OneToOneField(
        Entry, models.CASCADE, primary_key=True, related_name="final", db_constraint=False
    )
    rank = models.PositiveIntegerField()
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Rank {self.rank}"


class Tally(models.Model):
    """The state of a challenge's board. Whatever changes the board locks this row first.

    Within an edition entries are only added, so a Redis index of the right size is complete. Any
    other change begins a new edition, which makes the index, final ranks and seasons out of date.
    """

    challenge = models.OneToOneField(
        Challenge, models.CASCADE, primary_key=True, related_name="tally"
    )
    count = models.PositiveIntegerField(default=0)
    edition = models.UUIDField(default=uuid.uuid4)
    # The editions that the final ranks, and then the seasons, were made from.
    ranked_edition = models.UUIDField(null=True)
    counted_edition = models.UUIDField(null=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.count} listed"
