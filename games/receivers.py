from accounts import handlers
from games.selectors.export import exported_games
from games.services.merging import merge_games

handlers.register(
    handlers.PlayerData(
        name="games",
        relations=("games.GameSession.player",),
        merge=merge_games,
        export=exported_games,
    )
)
