from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts import handlers
from accounts.community.models import Topic
from accounts.models import Player
from accounts.signals import ban_changed, member_removed
from games.races.selectors.audience import FINALS_OPEN_TO
from leaderboards.services.announcing import FINDERS
from leaderboards.tournaments.selectors.tournaments import exported_entries, finals_visible_to
from leaderboards.tournaments.services import finishing, settling
from leaderboards.tournaments.services.announcing import tournament_news

FINDERS[Topic.TOURNAMENT] = tournament_news
FINALS_OPEN_TO.append(finals_visible_to)


@receiver([ban_changed, member_removed])
def follow_access(player: Player, **kwargs: Any) -> None:
    settling.follow_access(player, timezone.now())


@receiver(ban_changed)
def follow_ban(player: Player, **kwargs: Any) -> None:
    """Whoever was banned when the results were confirmed has a place only while they are not."""
    unplaced = player.tournament_entries.filter(place=None, tournament__confirmed_at__isnull=False)
    for entrant in unplaced.select_related("tournament").order_by("tournament"):
        finishing.award_podium(entrant.tournament, timezone.now())


# A guest can enter none, so there is nothing to merge.
handlers.register(
    handlers.PlayerData(
        name="tournaments",
        relations=("events.Entrant.player",),
        export=exported_entries,
        erase_in_steps=finishing.keep_team_games,
    )
)
handlers.register(
    handlers.PlayerData(
        name="rounds_seen_as_organiser",
        relations=("events.Sighting.player",),
        export=lambda player: list(player.round_sightings.values("at", "round")),
    )
)
