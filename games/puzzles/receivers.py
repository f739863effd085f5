from django.db.models import Q

from accounts import handlers
from games.puzzles import selectors, services
from games.puzzles.models import Solve

handlers.register(
    handlers.PlayerData(
        name="puzzles",
        relations=("puzzles.Solve.player",),
        merge=services.merge,
        export=selectors.solves_of,
        active_since=lambda since: Q(
            pk__in=Solve.objects.filter(solved_at__gte=since).values("player")
        ),
    )
)
