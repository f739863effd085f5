from accounts import handlers
from leaderboards.events.selectors.tournaments import exported_entries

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
