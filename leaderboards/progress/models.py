from django.conf import settings
from django.db import models

from games.models import variant_choices


class Checkpoint(models.Model):
    """A player's career up to a day, so that a page reads only the days since.

    It is derived from their results, and can be dropped at any time.
    """

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    # Null while there is none.
    through = models.DateField(null=True)
    career = models.JSONField(default=dict)
    # How many days up to then were void. If that changes, the career is worked out again.
    void_days = models.PositiveIntegerField(default=0)
    # Goes up whenever it is dropped, so that a page that read the old results cannot store them.
    generation = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Through {self.through}"


class Told(models.Model):
    """The latest news that a player has been given, so that none is told twice."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    final_ranks_of = models.DateField(null=True)
    # When the last friend of whom they were told finished ahead of them.
    overtaken_at = models.DateTimeField(null=True)
    # The codes of the badges that a result has announced.
    badges = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"News for {self.player}"


class Drill(models.Model):
    """A finished drill on one pair or set. Its time is the browser's word, and is never ranked."""

    id = models.UUIDField(primary_key=True)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="drills", db_index=False
    )
    variant = models.CharField(max_length=20, choices=variant_choices)
    # See games.engine.patterns.
    pattern = models.CharField(max_length=4)
    at = models.DateTimeField()
    median_ms = models.PositiveIntegerField()

    class Meta:
        # Serves a player's recent drills.
        indexes = [models.Index(fields=["player", "at"], name="drills_by_age")]

    def __str__(self) -> str:
        return f"Drill on {self.pattern}"
