from django.conf import settings
from django.db import models
from django.db.models import Q

from games.races.models import Race
from leaderboards.ratings.formula import Skill

# A rating is provisional, and has no rank on the ladder, until this many have been rated.
RACES_TO_BE_RANKED = 5
FIRST_POINTS = 1500


class Rating(models.Model):
    """An account's strength at racing, in all variants together."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    # openskill's estimate of skill, and its doubt about it.
    mu = models.FloatField()
    sigma = models.FloatField()
    # `mu` on the scale that players see.
    points = models.IntegerField(default=FIRST_POINTS)
    races = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "leaderboards_rating"
        # These serve the two parts of the ladder.
        indexes = [
            models.Index(
                fields=["-points", "player"],
                condition=Q(races__gte=RACES_TO_BE_RANKED),
                name="ladder_order",
            ),
            models.Index(
                fields=["-points", "player"],
                condition=Q(races__gt=0, races__lt=RACES_TO_BE_RANKED),
                name="provisional_order",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.points}?" if self.is_provisional else str(self.points)

    @property
    def is_provisional(self) -> bool:
        return self.races < RACES_TO_BE_RANKED


class RatingChange(models.Model):
    """What one race did to one rating, in enough detail to take it back."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="rating_changes", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rating_changes", db_index=False
    )
    # When the race began.
    at = models.DateTimeField()
    # The skill that they brought to it. Null until the race has been worked out.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    # Among the race's rated accounts. All who did not win share the last. Null while it is not
    # rated for them, as when a win is held.
    rank = models.PositiveSmallIntegerField(null=True)
    # What it gave under each order that it has had, so that a verdict's reversal gives that again.
    outcomes = models.JSONField(default=list)
    # False where every rival was one whom they had beaten, or lost to, too often.
    counted = models.BooleanField()
    mu_gain = models.FloatField()
    sigma_gain = models.FloatField()
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        db_table = "leaderboards_ratingchange"
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="rated_once")]
        # Serves a player's history, and their recent meetings with a rival.
        indexes = [models.Index(fields=["player", "at"], name="changes_by_age")]

    def __str__(self) -> str:
        return f"{self.gain:+}".replace("-", "\N{MINUS SIGN}")

    @property
    def skill(self) -> Skill:
        return Skill(self.mu or 0, self.sigma or 0)

    @property
    def gain(self) -> int:
        return self.after - self.before
