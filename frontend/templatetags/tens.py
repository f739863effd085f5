"""Tags and filters that every template may use."""

from datetime import datetime

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django_stubs_ext import StrOrPromise

from core import formats
from frontend import branding, chosen_game, deal_links, live, release
from frontend.featured import FEATURED
from games.clock_text import clock_text, exact_score_text, score_text
from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.variants import VARIANTS, Variant
from games.wording import card_name
from leaderboards import sharing

register = template.Library()
register.simple_tag(release.version, name="release_version")
register.simple_tag(lambda: settings.COOKIE_PREFIX, name="cookie_prefix")
register.simple_tag(live.fragment, name="fragment")
register.simple_tag(branding.site, name="this_site")
register.simple_tag(branding.icon_url, name="site_icon")
register.simple_tag(branding.colours_url, name="site_colours")
register.filter(deal_links.practice_link)
register.filter(sharing.how_cleanly)
register.filter(chosen_game.choosing)

OUR_LABELS = {
    "Email": gettext_lazy("E-mail"),
    "Current Password": gettext_lazy("Current password"),
    "New Password": gettext_lazy("New password"),
    "New Password (again)": gettext_lazy("New password (again)"),
}
SETS_OF_ONE_RANK = {
    # Translators: this and the next three name a set, as a heading and in "A drill on …".
    "TTTT": gettext_lazy("four 10s"),
    "JJJJ": gettext_lazy("four jacks"),
    "QQQQ": gettext_lazy("four queens"),
    "KKKK": gettext_lazy("four kings"),
}


@register.simple_tag
def module(name: str) -> SafeString:
    """A page's script, with its imports preloaded so that they cost one round trip in all."""
    path = f"tens/js/pages/{name}.js"
    needs = [(static(need),) for need in sorted(release.imports_of(path))]
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', needs)
    return format_html('{}<script type="module" src="{}"></script>', preloads, static(path))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<span class="icon icon-{}" aria-hidden="true"></span>', name)


@register.simple_tag
def moment(time: datetime) -> SafeString:
    """In the site's zone, until js/pages/local-times.js puts it in the reader's."""
    text = formats.dated(time, "Fri 1 Jan, 09:30 UTC")
    return format_html('<time datetime="{}">{}</time>', time.isoformat(), text)


@register.inclusion_tag("parts/card.html")
def card(code: Card | None, marked: bool = False) -> dict[str, object]:
    if not code:
        return {}
    shown = code[0].replace("T", "10")
    return {"code": code, "name": card_name(code), "shown": shown, "marked": marked}


@register.simple_tag
def weekdays() -> list[str]:
    # Django's short names are too wide for a phone's calendar in Arabic and Chinese.
    return pgettext("the heads of a calendar's columns", "Mon Tue Wed Thu Fri Sat Sun").split()


@register.filter
def in_our_words(label: StrOrPromise) -> StrOrPromise:
    """A field's label. Some of django-allauth's are not worded like the rest of the site."""
    with translation.override(None):
        english = str(label)
    return OUR_LABELS.get(english, label)


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def clock(ms: float | None) -> str:
    return "–" if ms is None else clock_text(ms)


register.filter("score", score_text)
register.filter("exact_score", exact_score_text)


@register.filter
def seconds(ms: float) -> str:
    return _in_seconds(ms, decimals=1) if ms < 60_000 else clock_text(ms)


@register.filter
def margin(ms: int) -> str:
    return _in_seconds(ms, decimals=2).replace(" ", "\N{NO-BREAK SPACE}")


def _in_seconds(ms: float, decimals: int) -> str:
    # Translators: a time in seconds, such as "4.5 s".
    return _("%(seconds)s s") % {"seconds": formats.number(ms / 1000, decimals)}


@register.filter
def percent(share: float) -> str:
    return _per_cent(formats.number(100 * share))


@register.filter
def signed_percent(share: float) -> str:
    signed = f"{round(100 * share):+}".replace("-", "\N{MINUS SIGN}")
    return _per_cent(formats.isolated(signed))


def _per_cent(number: str) -> str:
    # Translators: a percentage, such as "12%". Write the sign twice, as here.
    return _("%(number)s%%") % {"number": number}


@register.filter
def pattern(ranks: str) -> str:
    """One of games.engine.patterns."""
    return str(SETS_OF_ONE_RANK.get(ranks) or " + ".join(ranks).replace("T", "10"))


@register.filter
def advice(move: Move) -> str:
    sentence = {
        "pair": _("The %(card)s and %(other_card)s made a pair."),
        "single": _("The %(card)s could leave alone."),
        "park": _("The %(card)s could be parked."),
        "sweep": _("The board could be swept."),
        "undo": _("A card had been parked too early, so the way on was to undo."),
        "resign": _("No move was left."),
    }[move.kind]
    return sentence % dict(zip(("card", "other_card"), map(card_name, move.cards), strict=False))


@register.filter
def featured_first(links: list[tuple[Variant, str]]) -> list[list[tuple[Variant, str]]]:
    featured = [link for link in links if link[0] in FEATURED]
    return [group for group in (featured, [x for x in links if x not in featured]) if group]


@register.inclusion_tag("parts/game_chooser.html")
def game_chooser(
    current: Variant, view: str, *arguments: object, query: str = ""
) -> dict[str, object]:
    """Links to the same page for each variant, whose id is the view's last argument."""
    links = [(v, reverse(view, args=[*arguments, v]) + query) for v in VARIANTS.values()]
    return {"links": links, "current": current}
