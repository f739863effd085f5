"""The proof of one game's disguised deal."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from games.engine.disguises import families
from games.engine.variants import VARIANTS
from games.models import GameSession
from games.races.selectors import races
from leaderboards.selectors import results
from leaderboards.tournaments.models import Round


@require_safe
@never_cache
def proof(request: HttpRequest, id: UUID) -> HttpResponse:
    session = results.replayable(id, current_player(request))
    if session is None or not session.disguise:
        raise Http404
    variant = VARIANTS[session.variant]
    deal, commitment, seed = _deal_of(session)
    context = {
        "session": session,
        "prefix": f"{deal}:{variant.id}",
        "commitment": commitment,
        "seed": seed,
        "recipe": {
            "disguise": session.disguise,
            "families": families(variant),
            "piles": variant.piles,
        },
    }
    return render(request, "results/disguise.html", context)


def _deal_of(session: GameSession) -> tuple[object, str, str | None]:
    """What names the deal, its commitment, and its seed if that is public."""
    if challenge := session.challenge:
        return challenge.date, challenge.commitment, challenge.public_seed
    if session.race_id:
        standings = races.find(session.race_id, timezone.now())
        return session.race_id, standings.race.commitment, standings.public_seed
    round_ = get_object_or_404(Round, pk=session.round_id)
    return round_.id, round_.commitment, round_.public_seed
