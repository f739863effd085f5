"""The parts of a daily's page that say how it went, and what has happened since."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import current_player
from core.formats import listed, number
from frontend.badges import LOOKS
from frontend.featured import in_sight, next_of
from games import days
from leaderboards import sharing
from leaderboards.models import Entry
from leaderboards.progress.reminders.models import Subscription
from leaderboards.progress.selectors.afterwards import afterwards, todays_dailies
from leaderboards.progress.selectors.friends import league_days
from leaderboards.progress.services.news import untold_badges

# Closer to the usual time than this is no different from it.
AS_USUAL = 0.03
NAMES_SHOWN = 3


def _own_entry(request: HttpRequest, id: UUID) -> Entry:
    entries = Entry.objects.select_related("challenge", "player", "session")
    if entry := entries.filter(session=id, player=current_player(request)).first():
        return entry
    raise Http404


@require_safe
@never_cache
def outlook(request: HttpRequest, id: UUID) -> HttpResponse:
    """How it compares with the player's past, and what to do next."""
    entry = _own_entry(request, id)
    now = timezone.now()
    found = afterwards(entry, now)
    onward = [d for d in in_sight(todays_dailies(entry.player, now)) if d.attempt != entry.session]
    usual_ms, best_ms = found.usual_ms, found.beaten_best_ms
    has_reminder = Subscription.objects.filter(reminder=entry.player_id).exists()
    context = {
        "entry": entry,
        "after": found,
        "under_best_ms": best_ms and best_ms - entry.score_ms,
        "under_usual_ms": usual_ms
        and entry.score_ms < usual_ms * (1 - AS_USUAL)
        and usual_ms - entry.score_ms,
        "badges": [LOOKS[badge] for badge in untold_badges(entry.player, found.badges)],
        "onward": onward,
        "next_daily": next_of(onward),
        "offers_reminder": found.has_played_another_day and not has_reminder,
    }
    return render(request, "after/outlook.html", context)


@require_safe
@never_cache
def friends(request: HttpRequest, id: UUID) -> HttpResponse:
    entry = _own_entry(request, id)
    challenge = entry.challenge
    link = request.build_absolute_uri(reverse("daily", args=[challenge.variant]))
    context = {
        "entry": entry,
        "leagues": [
            (day, _first_few(day.yet_to_play)) for day in league_days(entry.player, challenge)
        ],
        "is_open": challenge.date == days.day_at(timezone.now()),
        "nudge": sharing.nudge_text(entry, link),
    }
    return render(request, "after/friends.html", context)


def _first_few(names: list[str]) -> SafeString:
    shown: list[str] = [format_html("<bdi>{}</bdi>", name) for name in names[:NAMES_SHOWN]]
    if more := len(names[NAMES_SHOWN:]):
        # Translators: ends a list of players: "Ann, Ben, Cy and 4 more".
        shown.append(ngettext("%(count)s more", "%(count)s more", more) % {"count": number(more)})
    return SafeString(listed(shown))


@require_safe
@never_cache
def news(request: HttpRequest) -> HttpResponse:
    """For a tab that was left open. A page that is loaded has its news in it."""
    return render(request, "parts/messages.html", {"tells_news": True, "was_asked_for": True})
