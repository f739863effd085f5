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
    # On the public board. A guest's entry is not, and only says where they would stand.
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

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="final")
    rank = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Rank {self.rank}"
