"""What makes the site installable, and playable with the server gone."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from frontend import release
from games.engine.variants import VARIANTS


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, to cover the site. It changes with each release, which updates it."""
    pages = [reverse(name) for name in ("today", "games", "lesson", "offline")]
    pages += [reverse(n, args=[id_]) for n in ("daily", "practice", "rules") for id_ in VARIANTS]
    contents = {
        "version": release.version(),
        "pages": pages,
        "files": release.offline_files(),
        "fallback": reverse("offline"),
    }
    script = json.dumps(static("tens/js/service-worker.js"))
    source = f"self.RELEASE = {json.dumps(contents)};\nimportScripts({script});\n"
    return HttpResponse(source, content_type="text/javascript")


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"tens/{file}"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for file, size, use in [
            ("icon-192.png", 192, "any"),
            ("icon-512.png", 512, "any"),
            ("icon-maskable.png", 512, "maskable"),
        ]
    ]
    app = {
        "id": "/",
        "name": "Tens",
        "short_name": "Tens",
        "description": "One solitaire deal a day, the same for everyone.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f1e7",
        "theme_color": "#f6f1e7",
        "icons": icons,
        "shortcuts": [{"name": "Practice", "url": reverse("games")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "offline.html")
