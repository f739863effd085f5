from django.db import models
from django.db.models import Q

from games.models import Challenge
from leaderboards.models.seasons import Season


class Vacancy(models.Model):
    """A rank whose holder was banned or deleted after its table, a day's or a season's, was made.

    Closing the gap at once would rewrite everyone behind it. Readers subtract the vacancies ahead
    instead (selectors/vacancies.py), until the table is made again or renumbered.
    """

    challenge = models.ForeignKey(Challenge, models.CASCADE, "+", null=True, db_index=False)
    season = models.ForeignKey(Season, models.CASCADE, "+", null=True, db_index=False)
    rank = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "vacancies"
        constraints = [
            models.CheckConstraint(
                condition=Q(challenge=None) ^ Q(season=None), name="vacancy_in_one_table"
            )
        ]
        # These serve the count of vacancies ahead of a rank.
        indexes = [
            models.Index(fields=["challenge", "rank"], name="vacancies_of_a_day"),
            models.Index(fields=["season", "rank"], name="vacancies_of_a_season"),
        ]

    def __str__(self) -> str:
        return f"Rank {self.rank}"
