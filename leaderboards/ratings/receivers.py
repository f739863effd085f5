from datetime import datetime
from typing import Any

from django.dispatch import receiver

from accounts import handlers
from games.races.models import Race
from games.races.signals import race_decided
from leaderboards.ratings import services
from leaderboards.ratings.selectors import exported_rating


@receiver(race_decided)
def rate_race(race: Race, now: datetime, **kwargs: Any) -> None:
    services.rate(race, now)


handlers.register(
    handlers.PlayerData(
        name="rating",
        relations=("ratings.Rating.player", "ratings.RatingChange.player"),
        export=exported_rating,
    )
)
