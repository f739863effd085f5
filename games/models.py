import uuid
from datetime import datetime
from functools import lru_cache

from django.conf import settings
from django.db import models
from django.db.models import Q

from games import days
from games.engine import seeds
from games.engine.cards import Deck
from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.variants import VARIANTS, Variant

VARIANT_CHOICES = [(variant.id, variant.name) for variant in VARIANTS.values()]

# Every move of a daily needs its deck and its line again.
_deck_from_seed = lru_cache(maxsize=64)(seeds.deck_from_seed)
_parse_move = lru_cache(maxsize=1024)(parse_move)


class Challenge(models.Model):
    """One day's deal of one variant."""

    class Difficulty(models.IntegerChoices):
        GENTLE = 1
        EASY = 2
        FAIR = 3
        MEDIUM = 4
        TRICKY = 5
        TOUGH = 6
        HARD = 7

    date = models.DateField()
    variant = models.CharField(max_length=20, choices=VARIANT_CHOICES)
    # Secret until settled_at is set: read public_seed for anything that leaves the server.
    seed = models.CharField(max_length=64, unique=True)
    difficulty = models.PositiveSmallIntegerField(choices=Difficulty)
    settled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["date", "variant"], name="one_challenge_a_day"),
        ]

    def __str__(self) -> str:
        return f"{self.rules.name}, {self.date.isoformat()}"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def deck(self) -> Deck:
        return _deck_from_seed(self.seed)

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


class Status(models.TextChoices):
    PLAYING = "playing"
    STUCK = "stuck"
    WON = "won"
    ENDED = "ended"


FINAL_STATUSES = (Status.WON, Status.ENDED)


class GameSession(models.Model):
    """One game: an attempt at a challenge, or practice on a deck of its own."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sessions")
    variant = models.CharField(max_length=20, choices=VARIANT_CHOICES)
    challenge = models.ForeignKey(
        Challenge, models.PROTECT, null=True, blank=True, related_name="sessions"
    )
    # Space-separated cards. A daily has none, so its row holds no secret.
    practice_deck = models.CharField(max_length=155, blank=True)
    # A guest's attempt at a daily that the account they logged in to had also played.
    superseded = models.BooleanField(default=False)

    # The moves that stand, comma-separated. With the deck they give the position, and since there
    # are 52 at most, a long log never slows a move.
    line = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=7, choices=Status, default=Status.PLAYING)
    cleared = models.PositiveSmallIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)
    # What the latest request was told, if it asked: a paid-for hint survives a lost reply.
    hint = models.CharField(max_length=10, blank=True)

    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)
    score_ms = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "player"],
                condition=Q(superseded=False),
                name="one_attempt_a_challenge",
            ),
            models.CheckConstraint(
                name="session_has_one_deck",
                condition=Q(challenge__isnull=False, practice_deck="")
                | (Q(challenge__isnull=True) & ~Q(practice_deck="")),
            ),
            models.CheckConstraint(
                name="session_scored_when_finished",
                condition=Q(
                    status__in=FINAL_STATUSES, finished_at__isnull=False, score_ms__isnull=False
                )
                | (~Q(status__in=FINAL_STATUSES) & Q(finished_at=None, score_ms=None)),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.variant} game {self.id}"

    @property
    def deck(self) -> Deck:
        return self.challenge.deck if self.challenge else tuple(self.practice_deck.split())

    @property
    def game(self) -> Game:
        line = map(_parse_move, self.line.split(",")) if self.line else ()
        return Game.begin(VARIANTS[self.variant], self.deck, line)

    @property
    def finished(self) -> bool:
        return self.status in FINAL_STATUSES

    @property
    def timed_out(self) -> bool:
        return bool(self.finished_at and self.is_past_deadline(self.finished_at))

    def is_past_deadline(self, now: datetime) -> bool:
        return self.challenge is not None and now >= self.challenge.deadline

    def elapsed_ms(self, now: datetime) -> int:
        return days.milliseconds(self.started_at, self.finished_at or now)


class Action(models.Model):
    """The log: every move, undo, hint and resignation, with the time it reached the server."""

    pk = models.CompositePrimaryKey("session", "number")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="actions", db_index=False)
    # The session's version after this action.
    number = models.PositiveIntegerField()
    # The version that its request named. Actions that share it arrived together.
    batch = models.PositiveIntegerField()
    move = models.CharField(max_length=10)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.number}. {self.move}"
