from django.db import models

RETENTION_DAYS = (1, 7, 30)


class DayFigures(models.Model):
    """Counts for a day that is over. A player is someone who began a daily, as a guest or not."""

    date = models.DateField(primary_key=True)
    players = models.PositiveIntegerField()
    # Those for whom it was the first day.
    new = models.PositiveIntegerField()
    # Accounts made that day by someone who had played as a guest.
    guests_signed_up = models.PositiveIntegerField()
    # How many of the new played again exactly so many days later. Null until that day is over.
    back_after_1 = models.PositiveIntegerField(null=True)
    back_after_7 = models.PositiveIntegerField(null=True)
    back_after_30 = models.PositiveIntegerField(null=True)

    class Meta:
        verbose_name = verbose_name_plural = "daily figures"

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def returning(self) -> int:
        return self.players - self.new

    def back_after(self, days: int) -> int | None:
        count: int | None = getattr(self, f"back_after_{days}")
        return count
