from accounts import handlers
from accounts.community.models import Topic
from leaderboards.services.announcing import FINDERS
from leaderboards.tournaments.selectors.tournaments import exported_entries
from leaderboards.tournaments.services.announcing import tournament_news

FINDERS[Topic.TOURNAMENT] = tournament_news

# A guest can enter none, so there is nothing to merge.
handlers.register(
    handlers.PlayerData(
        name="tournaments", relations=("events.Entrant.player",), export=exported_entries
    )
)
handlers.register(
    handlers.PlayerData(
        name="rounds_seen_as_organiser",
        relations=("events.Sighting.player",),
        export=lambda player: list(player.round_sightings.values("at", "round")),
    )
)
