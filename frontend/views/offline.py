"""What makes the site installable, and playable with the server gone."""

import json

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.community.selectors import is_member
from accounts.identity import current_player
from accounts.models import Player
from frontend import branding, languages, release
from games.engine.variants import VARIANTS
from games.sprints.deals import SPRINT_VARIANTS

_PASSES = Signer(salt="offline copy")


def _offline_pages() -> list[str]:
    pages = [reverse(name) for name in ("today", "day", "games", "rules", "lesson", "offline")]
    pages += [reverse("puzzles"), reverse("puzzle")]
    pages += [reverse("sprint"), *(reverse("sprint", args=[v]) for v in SPRINT_VARIANTS)]
    return pages + [reverse(n, args=[v]) for n in ("daily", "practice", "rules") for v in VARIANTS]


def is_members_offline_copy(request: HttpRequest) -> bool:
    """The service worker sends no cookies, so on a members' site it shows a member's pass."""
    try:
        player_id, epoch = _PASSES.unsign_object(request.headers.get("X-Offline-Copy", ""))
    except BadSignature:
        return False
    holder = Player.objects.filter(pk=player_id, login_epoch=epoch).first()
    return request.path in _offline_pages() and is_member(holder)


@require_safe
@cache_control(private=True, no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, to cover the site. It changes with each release, which updates it."""
    site, player = (
        branding.site(),
        current_player(request) if branding.site().members_only else None,
    )
    own_files = [branding.colours_url(), site.logo_digest and branding.icon_url("icon-96")]
    files = release.offline_files(in_english=languages.is_english())
    contents = {
        "version": release.version(),
        "look": site.look,
        "pages": _offline_pages(),
        "files": [*filter(None, [*own_files, languages.catalogue_url()]), *files],
        "language": get_language(),
        "fallback": reverse("offline"),
        "pass": _PASSES.sign_object([player.pk, player.login_epoch]) if player else "open",
    }
    script = json.dumps(static("tens/js/service-worker.js"))
    source = f"self.RELEASE = {json.dumps(contents)};\nimportScripts({script});\n"
    return HttpResponse(source, content_type="text/javascript")


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": branding.icon_url(name),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for name, size, use in [
            ("icon-192", 192, "any"),
            ("icon-512", 512, "any"),
            ("icon-maskable", 512, "maskable"),
        ]
    ]
    app = {
        "id": "/",
        "name": branding.site().name,
        "short_name": branding.site().name,
        "description": _("One solitaire deal a day, the same for everyone."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f1e7",
        "theme_color": "#f6f1e7",
        "icons": icons,
        "shortcuts": [{"name": _("Practice"), "url": reverse("day")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "offline.html")
