from django.db import models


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
