from django.db import models

from accounts.community.models import Destination


class Mail(models.Model):
    """A message for one recipient. The row is deleted once a mail server has taken it."""

    sender = models.TextField()
    recipient = models.TextField()
    subject = models.TextField()
    # As it will be sent. It may hold a link that resets a password, so no page shows it.
    source = models.TextField()
    queued_at = models.DateTimeField("queued")
    # Null once it has been given up.
    due_at = models.DateTimeField("next try", null=True)
    tries = models.PositiveIntegerField(default=0)
    error = models.TextField("last error", blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "mail"
        # Serves the worker's look for mail that is due, every few seconds.
        indexes = [models.Index(fields=["due_at"], name="mail_due")]

    def __str__(self) -> str:
        return f"Mail {self.pk}"


class Post(models.Model):
    """A message for one chat channel."""

    channel = models.ForeignKey(Destination, models.CASCADE, related_name="posts", db_index=False)
    # What it is about, such as podium:2027-01-31.
    key = models.CharField(max_length=100)
    # Emptied once it has gone or been given up, since it may name players.
    text = models.TextField(blank=True)
    queued_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)
    tries = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "key"], name="posted_once")]

    def __str__(self) -> str:
        return self.key.partition(":")[0].capitalize()

    @property
    def state(self) -> str:
        if self.due_at is None:
            return "Given up" if self.error else "Sent"
        return "Failed, will try again" if self.error else "Waiting"
