from typing import Any

from django.db.models import F

from accounts.models import Player
from games.puzzles.models import Solve


def solves_of(player: Player | None) -> list[Any]:
    """The latest last."""
    own = Solve.objects.filter(player=player).order_by("solved_at", "pk")
    return list(own.values("puzzle", "solved_at", clean=F("is_clean"))) if player else []
