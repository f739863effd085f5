from django.conf import settings
from django.db import models
from django.db.models import Q


class SigningKey(models.Model):
    """The site's VAPID key. There is one row, so that every process and backup has the same."""

    # Both in URL-safe Base64, as pywebpush and browsers take them.
    private = models.CharField(max_length=64)
    public = models.CharField(max_length=128)

    def __str__(self) -> str:
        return self.public


class Reminder(models.Model):
    """What a player has asked to be told."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    # In their own zone. Null if they want no daily reminder.
    hour = models.PositiveSmallIntegerField(null=True)
    zone = models.CharField(max_length=64)
    about_challenges = models.BooleanField(default=False)

    due_at = models.DateTimeField(null=True)
    reminded_at = models.DateTimeField(null=True)
    # A challenge that has been answered, and of which they have yet to hear.
    answered = models.UUIDField(null=True)

    class Meta:
        # These serve the job that sends them.
        indexes = [
            models.Index(fields=["due_at"], name="reminders_due"),
            models.Index(
                fields=["player"], condition=Q(answered__isnull=False), name="answers_due"
            ),
        ]

    def __str__(self) -> str:
        return f"Reminders for {self.player}"

    @property
    def live_subscriptions(self) -> models.QuerySet["Subscription"]:
        return self.subscriptions.filter(failures__lt=Subscription.ENDED)


class Subscription(models.Model):
    """One browser's address at its push service."""

    ENDED = 10

    reminder = models.ForeignKey(Reminder, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=128)
    auth = models.CharField(max_length=32)
    # As Player.guest_key, so that logging out there can end it. Empty if it is not known.
    browser = models.CharField(max_length=64, blank=True, default="")
    # That of the browser's pages, for a player who has not chosen one. Empty if it is not known.
    language = models.CharField(max_length=10, blank=True, default="", db_default="")
    # Pushes that have failed since the last that arrived. At ENDED none is tried any more, and
    # the row only says that this browser may renew it.
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Subscription {self.pk}"

    @property
    def reading_language(self) -> str:
        player = self.reminder.player
        return player.language or self.language or player.seen_language or settings.LANGUAGE_CODE
