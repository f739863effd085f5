"""The scripts' words, in one language."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from frontend import release as this_release

YEAR_SECONDS = 365 * 24 * 60 * 60


@require_safe
def catalogue(request: HttpRequest, release: str) -> HttpResponse:
    script = _script(translation.get_language())
    response = HttpResponse(script, content_type="text/javascript; charset=utf-8")
    # During an upgrade, a page and its words may come from different releases.
    if release == this_release.version():
        patch_cache_control(response, public=True, max_age=YEAR_SECONDS, immutable=True)
    else:
        patch_cache_control(response, no_store=True)
    return response


@cache
def _script(_language: str) -> bytes:
    # Naming a package leaves out the words of Django's admin.
    return JavaScriptCatalog(packages=["config"]).get(HttpRequest()).content
