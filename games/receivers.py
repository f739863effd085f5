from typing import Any

from django.apps import apps
from django.db.models import Q
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils import timezone

from accounts import handlers
from accounts.community.models import Site
from accounts.signals import site_changed
from games.engine.variants import VARIANTS
from games.models import DailySwitch, GameSession
from games.selectors import export
from games.services.disguising import disguise_coming_dailies
from games.services.erasing import erase_games
from games.services.merging import merge_games


@receiver(post_migrate, sender=apps.get_app_config("games"))
def add_a_switch_for_each_variant(using: str, **kwargs: Any) -> None:
    for variant_id in VARIANTS:
        DailySwitch.objects.using(using).get_or_create(variant=variant_id)


@receiver(site_changed)
def follow_the_sites_choice(site: Site, **kwargs: Any) -> None:
    disguise_coming_dailies(timezone.now(), disguised=site.disguises_dailies)


handlers.register(
    handlers.PlayerData(
        name="games",
        relations=("games.GameSession.player",),
        merge=merge_games,
        export=export.each_exported_game,
        erase_in_steps=erase_games,
        active_since=lambda since: Q(
            pk__in=GameSession.objects.filter(started_at__gte=since).values("player")
        ),
    )
)
handlers.register(
    handlers.PlayerData(
        name="deals_seen_as_staff",
        relations=("games.Exposure.player",),
        export=export.exported_exposures,
    )
)
