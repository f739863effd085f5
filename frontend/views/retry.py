"""Playing on from a moment of one's own finished game, for nothing but the lesson in it."""

from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from frontend.guide import GUIDES
from games.selectors.timelines import timeline
from leaderboards.selectors.results import own_finished


@require_safe
@never_cache
def retry(request: HttpRequest, id: UUID) -> HttpResponse:
    """`after` counts actions of the log. The address holds no card, so it can give none away."""
    session = own_finished(id, current_player(request))
    if session is None and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    # In a game with a talon, playing on would show cards that were never dealt.
    if session is None or not GUIDES[session.variant].variant.face_up:
        return render(request, "results/not_open.html", {"part": "review"}, status=404)
    lines = {str(done): step.after.line for done, step in enumerate(timeline(session).steps(), 1)}
    line = lines.get(request.GET.get("after", ""), ())
    context = {
        "session": session,
        "guide": GUIDES[session.variant],
        "start": {"deck": session.deck, "line": [str(move) for move in line]},
    }
    return render(request, "play/retry.html", context)
