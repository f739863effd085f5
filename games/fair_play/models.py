from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import GameSession, Verdict


class Sign(models.TextChoices):
    TOO_FAST = "too_fast", _("It averages under 250 ms a move.")
    EVEN_RHYTHM = "even_rhythm", _("Its rhythm is machine-even.")
    EARLY_MOVES = "early_moves", _("Moves came before their cards could be seen.")
    SAME_BROWSER = "same_browser", _("This browser had already begun this deal as someone else.")
    TIMER_PACED = (
        "timer_paced",
        _("Over their latest wins, hard moves took no longer than easy ones."),
    )


class Review(models.Model):
    """The file on a game that has shown a sign, been reported or been judged. Most have none.

    Its verdict is stored on the session, where boards and races read it without a join.
    """

    session = models.OneToOneField(
        GameSession, models.CASCADE, primary_key=True, related_name="review"
    )
    # Codes of Sign.
    signs = models.JSONField(default=list)
    is_waiting = models.BooleanField(default=False)
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)

    class Meta:
        permissions = [("judge_game", "Can watch, disqualify and restore any game")]
        # Serves the queue.
        indexes = [
            models.Index(fields=["opened_at"], condition=Q(is_waiting=True), name="reviews_waiting")
        ]

    def __str__(self) -> str:
        return f"Review of {self.session_id}"

    @property
    def sign_labels(self) -> list[str]:
        return [str(Sign(code).label) for code in self.signs]


class Report(models.Model):
    """A player's request that someone look at another's game."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="reports", db_index=False)
    # Null once the reporter is deleted. The reason stays, as the game is still in the queue.
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="game_reports"
    )
    reason = models.CharField(max_length=300)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "reporter"], name="reported_once")]

    def __str__(self) -> str:
        return self.reason


class Decision(models.Model):
    """One step in the history of a game's verdict."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="decisions")
    # Null once they are deleted.
    judge = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="decisions"
    )
    # If not, by the organiser of the game's contest.
    by_moderator = models.BooleanField()
    # It was about the player, and so about all their games in that contest.
    is_blanket = models.BooleanField(default=False)
    was = models.CharField(max_length=12, choices=Verdict)
    verdict = models.CharField(max_length=12, choices=Verdict)
    # For judges alone.
    reason = models.TextField(blank=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.get_verdict_display()
