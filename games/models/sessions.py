import secrets
import uuid
from datetime import datetime, timedelta
from functools import lru_cache

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games import days
from games.engine.cards import PACK, Deck
from games.engine.disguises import disguised
from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS
from games.grades import Grade
from games.models.challenges import Challenge, variant_choices
from games.models.occasion import OCCASIONS, Occasion

DAILY, PRACTICE = "daily", "practice"


@lru_cache(maxsize=4096)
def _replayed(variant_id: str, deck: Deck, line: str) -> Game:
    """Remembered, so that a move replays only the one before it."""
    if not line:
        return Game.begin(VARIANTS[variant_id], deck)
    earlier, _, last = line.rpartition(",")
    return _replayed(variant_id, deck, earlier).play(parse_move(last))


@lru_cache(maxsize=4096)
def _disguised(variant_id: str, seed: str, disguise: str) -> Deck:
    return disguised(VARIANTS[variant_id], deck_from_seed(seed), seed, disguise)


def new_disguise() -> str:
    return secrets.token_hex(16)


class Status(models.TextChoices):
    PLAYING = "playing"
    STUCK = "stuck"
    WON = "won"
    ENDED = "ended"


FINAL_STATUSES = (Status.WON, Status.ENDED)


class Verdict(models.TextChoices):
    """What the fair-play checks, or a judge, made of a finished game."""

    NONE = "none", _("No verdict")
    HELD = "held", _("Held")
    APPROVED = "approved", _("Approved")
    DISQUALIFIED = "disqualified", _("Disqualified")


VERDICTS_THAT_COUNT = (Verdict.NONE, Verdict.APPROVED)
VERDICTS_THAT_BAR = (Verdict.HELD, Verdict.DISQUALIFIED)


class GameSession(models.Model):
    """One game, of any occasion."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sessions")
    variant = models.CharField(max_length=20, choices=variant_choices)
    occasion_code = models.CharField(max_length=20, default=DAILY, db_default=DAILY)
    challenge = models.ForeignKey(
        Challenge, models.PROTECT, null=True, blank=True, related_name="sessions"
    )
    # Space-separated cards. A daily has none, so its row holds no secret.
    practice_deck = models.CharField(max_length=155, blank=True)
    # Any other game has the id and the seed of its deal, so that a move reads no other table.
    deal_id = models.UUIDField(null=True, blank=True, editable=False)
    seed = models.CharField(max_length=64, blank=True, default="", db_default="")
    # Drawn when the game begins, if its deal is disguised: see engine/disguises.py.
    disguise = models.CharField(max_length=32, blank=True, default="", db_default="")
    # A guest's attempt at a daily that the account they logged in to had also played.
    superseded = models.BooleanField(default=False)
    # Part of the hash of the cookie of the browser that began a daily or a race.
    browser = models.CharField(max_length=16, blank=True)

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
    # Set only on a practice win that can be a record: one on a deal that was new to its player.
    record_grade = models.CharField(max_length=8, choices=Grade, null=True, blank=True)  # noqa: DJ001

    # Only the referee writes it: see games/fair_play. All that ranks or rewards a game reads it.
    verdict = models.CharField(
        max_length=12, choices=Verdict, default=Verdict.NONE, db_default="none"
    )
    # These three keep the game's time true if the server's clock is set: see game_clock.py.
    moved_at = models.DateTimeField(null=True, blank=True)
    clock_mark = models.CharField(max_length=32, blank=True, default="", db_default="")
    clock_shift_ms = models.BigIntegerField(default=0, db_default=0)
    # The server's waits, which come off the score and move the deadline: see waits.py.
    given_back_ms = models.IntegerField(default=0, db_default=0)
    # Of that, the part for the latest request, and the part that queued moves may yet use up.
    last_wait_ms = models.IntegerField(default=0, db_default=0)
    revocable_ms = models.IntegerField(default=0, db_default=0)

    class Meta:
        indexes = [
            # Serves the search for an earlier attempt from the same browser.
            models.Index(
                fields=["browser", "challenge"], condition=~Q(browser=""), name="browser_attempts"
            ),
            # Serves coaching, which reads a player's last 30 days.
            models.Index(fields=["player", "variant", "started_at"], name="sessions_by_age"),
            # Serves a player's best at each difficulty.
            models.Index(
                fields=["player", "variant", "record_grade", "score_ms"],
                condition=Q(record_grade__isnull=False),
                name="practice_bests",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "player"],
                condition=Q(superseded=False),
                name="one_attempt_a_challenge",
            ),
            models.CheckConstraint(
                name="session_has_one_deck",
                condition=Q(challenge__isnull=False, practice_deck="", seed="")
                | (Q(challenge=None, seed="") & ~Q(practice_deck=""))
                | (Q(challenge=None, practice_deck="") & ~Q(seed="")),
            ),
            models.CheckConstraint(
                name="daily_has_a_challenge", condition=Q(occasion_code=DAILY) ^ Q(challenge=None)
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
    def occasion(self) -> Occasion:
        """What the game belongs to. Ask this, rather than which kind of game it is."""
        return OCCASIONS[self.occasion_code](self)

    @property
    def deck(self) -> Deck:
        """The first, in a game of many deals."""
        occasion = self.occasion
        if self.disguise:
            return _disguised(self.variant, occasion.seed, self.disguise)
        return occasion.deck

    @property
    def deals_behind(self) -> int:
        """How many were won before the one on the table. Only that one's moves are in `line`."""
        return 0 if self.occasion.has_one_deal else self.cleared // len(PACK)

    @property
    def deck_in_play(self) -> Deck:
        behind = self.deals_behind
        return self.occasion.deck_after(behind) if behind else self.deck

    @cached_property
    def game(self) -> Game:
        return _replayed(self.variant, self.deck_in_play, self.line)

    @property
    def finished(self) -> bool:
        return self.status in FINAL_STATUSES

    @property
    def timed_out(self) -> bool:
        end = self.finished_at
        return end is not None and self.status != Status.WON and self.is_past_deadline(end)

    @property
    def deadline(self) -> datetime | None:
        """The occasion's, moved by the time given back."""
        usual = self.occasion.deadline
        return usual and usual + timedelta(milliseconds=self.given_back_ms)

    def is_past_deadline(self, now: datetime) -> bool:
        deadline = self.deadline
        return deadline is not None and now >= deadline

    def elapsed_ms(self, now: datetime) -> int:
        end = self.finished_at or now + timedelta(milliseconds=self.clock_shift_ms)
        return max(0, days.milliseconds(self.started_at, end) - self.given_back_ms)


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
    # All that had been given back by then.
    given_back_ms = models.IntegerField(default=0, db_default=0)
    # Made while the server held an earlier request, so its time is an estimate.
    made_in_wait = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"{self.number}. {self.move}"


class StoredSummary(models.Model):
    """What was learnt from a finished game's log, so that the log is replayed only once."""

    session = models.OneToOneField(GameSession, models.CASCADE, primary_key=True, related_name="+")
    facts = models.JSONField()

    def __str__(self) -> str:
        return f"Summary of {self.session_id}"
