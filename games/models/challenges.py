from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games import days
from games.engine import seeds
from games.engine.cards import Deck
from games.engine.variants import VARIANTS, Variant


def variant_choices() -> list[tuple[str, str]]:
    """A function, so that a new variant needs no migration."""
    return [(variant.id, variant.name) for variant in VARIANTS.values()]


class Challenge(models.Model):
    """One day's deal of one variant."""

    class Difficulty(models.IntegerChoices):
        # Translators: a deal's levels are Gentle, Easy, Fair, Medium, Tricky, Tough and Hard.
        GENTLE = 1, pgettext_lazy("difficulty", "Gentle")
        EASY = 2, _("Easy")
        FAIR = 3, pgettext_lazy("difficulty", "Fair")
        MEDIUM = 4, _("Medium")
        TRICKY = 5, pgettext_lazy("difficulty", "Tricky")
        TOUGH = 6, pgettext_lazy("difficulty", "Tough")
        HARD = 7, _("Hard")

    date = models.DateField()
    variant = models.CharField(max_length=20, choices=variant_choices)
    # Secret until settled_at is set: read public_seed for anything that leaves the server.
    seed = models.CharField(max_length=64, unique=True)
    difficulty = models.PositiveSmallIntegerField(choices=Difficulty)
    title = models.CharField(max_length=60, blank=True)
    # False while the variant's daily is switched off: it is prepared, but never opens.
    offered = models.BooleanField(default=True)
    # Whether each player gets the deal in a disguise of their own.
    disguised = models.BooleanField(default=False, db_default=False)
    void_reason = models.CharField(max_length=200, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["date", "variant"], name="one_challenge_a_day"),
        ]
        # Serves the check that a player's stored streaks still hold.
        indexes = [
            models.Index(fields=["date"], condition=~models.Q(void_reason=""), name="void_days")
        ]
        permissions = [("edit_challenge", "Can preview, change and void challenges")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """The same in every language."""
        return f"{self.rules.english_name}, {self.date.isoformat()}"

    @property
    def name_in_commitment(self) -> str:
        return self.date.isoformat()

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def counts(self) -> bool:
        """Whether it gives points, and makes or breaks streaks."""
        return self.offered and not self.void_reason

    @property
    def deck(self) -> Deck:
        return seeds.deck_from_seed(self.seed)

    @property
    def commitment(self) -> str:
        return seeds.commitment(self.date, self.variant, self.seed)

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.settled_at else None

    @property
    def opens_at(self) -> datetime:
        return days.opening(self.date)

    @property
    def closes_at(self) -> datetime:
        return days.closing(self.date)

    @property
    def deadline(self) -> datetime:
        return days.deadline(self.date)


class DailySwitch(models.Model):
    """Whether a variant has a daily. With no row, it has."""

    variant = models.CharField(max_length=20, choices=variant_choices, unique=True)
    on = models.BooleanField(default=True)

    class Meta:
        verbose_name = "variant"

    def __str__(self) -> str:
        return self.get_variant_display()


class Exposure(models.Model):
    """A member of staff saw or chose an unsettled deal. An attempt finished later is unranked."""

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="exposures", db_index=False
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="exposures")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_exposure")]

    def __str__(self) -> str:
        return f"{self.player} saw {self.challenge}"
