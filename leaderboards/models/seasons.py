from django.conf import settings
from django.db import models

from games.models import variant_choices
from leaderboards.periods import SEASONS


class Season(models.Model):
    """A week, a month or all time, for one variant."""

    variant = models.CharField(max_length=20, choices=variant_choices)
    period = models.CharField(max_length=5, choices=[(p.value, p.label) for p in SEASONS])
    start = models.DateField()
    players = models.PositiveIntegerField(default=0)
    # The last day whose points are in the table. Null if that is not known.
    counted_through = models.DateField(null=True)
    # While it is, readers are given its former standings.
    is_being_rewritten = models.BooleanField(default=False, db_default=False)
    # Whether a week's league champions have been worked out since its table last changed.
    crowned = models.BooleanField(default=False, db_default=False)
    # Whether it has been noted who contested the week in each league.
    has_contenders = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["variant", "period", "start"], name="one_season"),
        ]
        # Serves the job that crowns champions.
        indexes = [
            models.Index(
                fields=["start"],
                condition=models.Q(period="week", crowned=False),
                name="weeks_to_crown",
            )
        ]

    def __str__(self) -> str:
        span = "all time" if self.period == "all" else f"{self.period} from {self.start}"
        return f"{self.get_variant_display()}, {span}"


class Line(models.Model):
    """A player's line in a season's table."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="%(class)ss",
        db_index=False,
        db_constraint=False,
    )
    season = models.ForeignKey(
        Season, models.CASCADE, related_name="%(class)ss", db_index=False, db_constraint=False
    )
    # As the table was made. The selectors close it up over any Vacancy since.
    rank = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    played = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    # In a provisional table: how many of the points are from days that are still open.
    not_final: int | None = None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.points} points"


class Standing(Line):
    """Derived from final ranks."""

    pk = models.CompositePrimaryKey("player", "season")

    class Meta:
        # Serves a page of the table.
        indexes = [models.Index(fields=["season", "rank", "player"], name="season_order")]


class FormerStanding(Line):
    """A copy, which is read while SQLite rewrites a season's standings a few at a time."""

    pk = models.CompositePrimaryKey("player", "season")

    class Meta:
        indexes = [models.Index(fields=["season", "rank", "player"], name="former_season_order")]
