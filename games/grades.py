"""The three difficulties that practice offers, each a run of a daily's seven levels."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import puzzle_grades
from games.engine.cards import Deck
from games.engine.difficulty import BAND_EDGES, level
from games.engine.variants import Variant


class Grade(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    # A face-up deal, which takes too long to grade at an upload, or a game from before grades.
    UNGRADED = "ungraded", _("Ungraded")


BY_LEVEL = [*[Grade.EASY] * 2, *[Grade.MEDIUM] * 3, *[Grade.HARD] * 2]
CHOICES = list(dict.fromkeys(BY_LEVEL))


def grades_of(variant: Variant) -> list[Grade]:
    """Those that have records of their own."""
    return CHOICES if variant.id in BAND_EDGES else []


def grade(variant: Variant, deck: Deck) -> Grade:
    found = level(variant, deck) if grades_of(variant) else None
    return BY_LEVEL[found - 1] if found else Grade.UNGRADED


def scale(variant: Variant) -> dict[str, object] | None:
    """What js/engine/difficulty.js grades by."""
    return {"edges": BAND_EDGES[variant.id], "grades": BY_LEVEL} if grades_of(variant) else None


def trap_scale(variant: Variant) -> dict[str, object] | None:
    """What js/engine/puzzle-grades.js grades by."""
    if not variant.face_up:
        return None
    return {
        "games": puzzle_grades.GAMES_WEIGHED,
        "steps": puzzle_grades.STEPS_BY_WEIGHT,
        "edges": [each.most_trap_weight for each in puzzle_grades.GRADES[:-1]],
        "grades": BY_LEVEL,
    }
