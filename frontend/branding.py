"""The addresses of the site's icons and colours: the organiser's if set, or else our own."""

from django.templatetags.static import static
from django.urls import reverse

from accounts.community.models import Site
from accounts.community.selectors import last_known_site

OWN_ICONS = {"icon-96": "tens/icon.svg"}


def site() -> Site:
    """It makes no query, so that an error page can be made while the database is away."""
    return last_known_site() or Site()


def icon_url(name: str) -> str:
    if site().logo_digest:
        return reverse("site-icon", args=[site().look, name])
    return static(OWN_ICONS.get(name, f"tens/{name}.png"))


def colours_url() -> str:
    has_a_look = site().accent or site().logo_digest
    return reverse("site-colours", args=[site().look]) if has_a_look else ""
