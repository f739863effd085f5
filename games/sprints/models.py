import uuid
from datetime import date, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.engine.seeds import commitment_to
from games.models import GameSession
from games.models.challenges import variant_choices

SPRINT = "sprint"
DURATION = timedelta(minutes=3)


class Period(models.TextChoices):
    DAY = "day", _("Today")
    WEEK = "week", _("This week")
    ALL = "all", _("All time")

    def start(self, day: date) -> date:
        """The first day of the span that holds this day. Weeks begin on Monday."""
        monday = day - timedelta(days=day.weekday())
        return {"day": day, "week": monday, "all": date(1970, 1, 1)}[self]


class Run(models.Model):
    """One sprint. Its seed gives all its deals, and nobody else ever plays them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    session = models.OneToOneField(GameSession, models.CASCADE, related_name="run")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="runs", db_index=False
    )
    variant = models.CharField(max_length=20, choices=variant_choices)
    seed = models.CharField(max_length=64)
    # It counts for the day on which it began.
    started_at = models.DateTimeField()
    # When it had ended and been screened. Only then may it be anyone's best.
    settled_at = models.DateTimeField(null=True, blank=True)
    # When it first had as many cards as it ended with. Set as it is settled.
    reached_at = models.DateTimeField(null=True, blank=True)
    # Whether the runs that it made needless have been deleted.
    is_tidied = models.BooleanField(default=False)

    class Meta:
        indexes = [
            # Serves all that is asked about one player's runs.
            models.Index(fields=["player", "variant", "started_at"], name="runs_by_age"),
            # These two serve the job.
            models.Index(fields=["started_at"], condition=Q(settled_at=None), name="runs_open"),
            models.Index(fields=["settled_at"], condition=Q(is_tidied=False), name="runs_to_tidy"),
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return f"{self.variant} sprint {str(self.id)[:8]}"

    @property
    def name_in_commitment(self) -> str:
        return str(self.id)

    @property
    def commitment(self) -> str:
        return commitment_to(self.name_in_commitment, self.variant, self.seed)


class Best(models.Model):
    """A player's row on one board. It is derived from their runs: see services/bests.py."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="sprint_bests", db_index=False
    )
    variant = models.CharField(max_length=20, choices=variant_choices)
    period = models.CharField(max_length=4, choices=Period)
    start = models.DateField()
    run = models.ForeignKey(Run, models.CASCADE, related_name="bests")
    cleared = models.PositiveSmallIntegerField()
    reached_at = models.DateTimeField()
    # False for a guest, and during a ban.
    listed = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "variant", "period", "start"], name="one_best_a_board"
            )
        ]
        indexes = [
            # Serves a board's top, its size and a rank, and the deletion of past boards.
            models.Index(
                fields=["period", "start", "variant", "listed", "-cleared", "reached_at", "player"],
                name="sprint_board",
            )
        ]

    def __str__(self) -> str:
        return f"{self.cleared} cards"
