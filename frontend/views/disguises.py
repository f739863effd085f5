"""The proof of one game's disguised deal."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from games.engine.disguises import families
from games.engine.variants import VARIANTS
from games.fair_play.selectors import replayable


@require_safe
@never_cache
def proof(request: HttpRequest, id: UUID) -> HttpResponse:
    session = replayable(id, current_player(request))
    if session is None or not (session.disguise and session.occasion.is_contest):
        raise Http404
    variant = VARIANTS[session.variant]
    deal = session.occasion.deal
    context = {
        "session": session,
        "prefix": f"{deal.name_in_commitment}:{variant.id}",
        "commitment": deal.commitment,
        "seed": deal.settled_at and deal.seed,
        "recipe": {
            "disguise": session.disguise,
            "families": families(variant),
            "piles": variant.piles,
            "face_up": variant.face_up,
        },
    }
    return render(request, "results/disguise.html", context)
