"""Tags for what every page says about the visitor's account."""

from datetime import date
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import escape_uri_path
from django.utils.safestring import SafeString

from accounts import passkeys
from accounts.community.selectors import is_member
from accounts.identity import GUEST_COOKIE, current_player
from accounts.logins import account_of
from accounts.models import Player
from accounts.notice_messages import show_notices
from games.engine.variants import VARIANTS, Variant
from leaderboards.progress.selectors.afterwards import todays_dailies
from leaderboards.progress.services import news
from leaderboards.tournaments.selectors import tournaments

register = template.Library()


@register.filter
def iso_date(text: str) -> date:
    return date.fromisoformat(text)


@register.filter
def variant_name(variant_id: str) -> str:
    return VARIANTS[variant_id].name


@register.filter
def names_of(player_ids: list[int]) -> list[Player]:
    """A notice stores ids, so that it cannot outlast a name."""
    return list(Player.objects.filter(pk__in=player_ids, is_active=True).order_by("username"))


@register.simple_block_tag
def captured(content: SafeString) -> SafeString:
    """With `as`, it keeps a piece of markup to fill a sentence's blank."""
    return content


@register.simple_tag(takes_context=True)
def add_notices_to_messages(context: template.Context) -> str:
    request: HttpRequest | None = context.get("request")
    if not (request and (context.get("was_asked_for") or _will_be_read(request))):
        return ""
    # A visitor who has never played costs no query.
    has_played = request.user.is_authenticated or GUEST_COOKIE in request.COOKIES
    if has_played and (player := current_player(request)):
        if context.get("tells_news"):
            news.gather(player, timezone.now())
        show_notices(request, player)
    return ""


@register.simple_tag(takes_context=True)
def may_enter(context: template.Context) -> bool:
    """False for a stranger to a members' site, to whom nearly every page is closed."""
    request, user = context.get("request"), context.get("user")
    if not context["site"].members_only or (request and "X-Offline-Copy" in request.headers):
        return True
    return bool(user and user.is_authenticated and is_member(user))


@register.inclusion_tag("parts/way_to_daily.html", takes_context=True)
def way_to_daily(context: template.Context, variant: Variant) -> dict[str, object]:
    dailies = todays_dailies(current_player(context["request"]), timezone.now())
    return {"daily": next((daily for daily in dailies if daily.variant == variant), None)}


@register.inclusion_tag("tournaments/pointer.html", takes_context=True)
def open_round(context: template.Context) -> dict[str, object]:
    player = account_of(context["request"])
    to_play = tournaments.rounds_to_play(player, timezone.now()).first()
    return {"round": to_play, "final": player and tournaments.final_to_play(player)}


@register.simple_tag(takes_context=True)
def come_back(context: template.Context) -> str:
    """The query string that has Log in or Sign up end where the visitor was, or was going."""
    request: HttpRequest | None = context.get("request")
    # An error page is rendered without its request, and may name the address instead.
    destination = _destination(request) if request else context.get("come_back_to")
    return f"?{urlencode({'next': destination}, safe='/')}" if destination else ""


def _destination(request: HttpRequest) -> str:
    if request.path.startswith(reverse("account")):
        # These pages are steps on the way. allauth checks that `next` is on this site.
        return request.POST.get("next") or request.GET.get("next", "")
    if request.method != "GET" or request.path == reverse("offline"):
        return ""
    query = request.GET.copy()
    # That asks for a part of the page.
    query.pop("live", None)
    return escape_uri_path(request.path) + (f"?{query.urlencode()}" if query else "")


def _will_be_read(request: HttpRequest) -> bool:
    """A notice is shown once, so it is not spent on a prefetch or on a script's request."""
    return (
        request.method == "GET"
        and request.headers.get("Sec-Fetch-Mode") != "cors"
        # Over plain HTTP a browser sends no Sec-Fetch-Mode, so our scripts say what they are.
        and request.headers.get("X-Requested-With") != "fetch"
        and "Sec-Purpose" not in request.headers
    )


@register.simple_tag(takes_context=True)
def passkeys_work(context: template.Context) -> bool:
    return passkeys.work_at(context["request"])
