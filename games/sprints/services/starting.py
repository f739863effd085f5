import secrets

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.variants import Variant
from games.models import GameSession
from games.services import playing
from games.services.starting import Browser, start_game
from games.sprints import dealer
from games.sprints.deals import SPRINT_VARIANTS
from games.sprints.errors import NoSprint
from games.sprints.models import SPRINT, Run


def start(player: Player, variant: Variant, browser: Browser) -> GameSession:
    """A sprint of theirs that is still running ends, and counts as it stands."""
    if variant.id not in SPRINT_VARIANTS:
        raise NoSprint(
            _("%(game)s has no sprint: use %(ids)s."),
            game=variant.name,
            ids=", ".join(SPRINT_VARIANTS),
        )
    running = player.runs.filter(settled_at=None, session__finished_at=None)
    for session_id in list(running.values_list("session", flat=True)):
        playing.end_game(session_id, timezone.now())
    run = Run(player=player, variant=variant.id, seed=secrets.token_hex(32))
    dealer.deal_ahead(variant.id, run.seed, 0)
    # Read only now, so that none of the above is on the player's clock.
    run.session = start_game(player.pk, SPRINT, run, timezone.now(), browser)
    run.started_at = run.session.started_at
    run.save(force_insert=True)
    return run.session
