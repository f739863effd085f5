"""The site-wide choice of whether dailies are disguised."""

from datetime import datetime

from games import days
from games.engine.variants import VARIANTS
from games.models import Challenge


def disguise_coming_dailies(now: datetime, *, disguised: bool) -> None:
    """A day that has opened stays as it is, so that all its players are treated alike."""
    coming = Challenge.objects.filter(date__gt=days.day_at(now)).exclude(disguised=disguised)
    always_disguised = [id_ for id_, variant in VARIANTS.items() if variant.face_up]
    coming.exclude(variant__in=always_disguised).update(disguised=disguised)
