from django.conf import settings
from django.db import models


class Solve(models.Model):
    """A puzzle of the path that a player has solved. It is never ranked."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="solves", db_index=False
    )
    # Its id in path.txt.
    puzzle = models.CharField(max_length=20)
    solved_at = models.DateTimeField("first solved")
    # Solved at least once with no undo and no hint, by the browser's word.
    is_clean = models.BooleanField(default=False)

    class Meta:
        constraints = [
            # Also serves a player's progress.
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_solve_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"{self.puzzle} by {self.player}"
