from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from accounts import handlers
from games.races.models import Race
from games.races.signals import race_decided
from leaderboards.ratings import services
from leaderboards.ratings.selectors import exported_rating


@receiver(race_decided)
def rate_race(race: Race, **kwargs: Any) -> None:
    services.rate(race)


@receiver(post_migrate, sender=apps.get_app_config("ratings"))
def rate_outdated(using: str, plan: Any = None, **kwargs: Any) -> None:
    # Not after emptying the database, nor for the one that `import_embedded` reads.
    if using == DEFAULT_DB_ALIAS and plan is not None:
        services.rate_outdated()


handlers.register(
    handlers.PlayerData(
        name="rating",
        relations=("ratings.Rating.player", "ratings.RatingChange.player"),
        export=exported_rating,
    )
)
