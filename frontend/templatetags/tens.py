"""Tags and filters that every template may use."""

from datetime import datetime

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from frontend import branding, chosen_game, deal_links, live, release
from frontend.featured import FEATURED
from games.clock_text import clock_text, exact_score_text, score_text
from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.variants import VARIANTS, Variant
from games.wording import card_name, rank_name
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
    text = f"{timezone.localtime(time):%a %-d %b, %H:%M %Z}"
    return format_html('<time datetime="{}">{}</time>', time.isoformat(), text)


@register.inclusion_tag("parts/card.html")
def card(code: Card | None, marked: bool = False) -> dict[str, object]:
    if not code:
        return {}
    shown = code[0].replace("T", "10")
    return {"code": code, "name": card_name(code), "shown": shown, "marked": marked}


@register.filter
def words(text: str) -> list[str]:
    return text.split()


@register.filter
def house_style(label: str) -> str:
    """One of django-allauth's headings or labels, worded like the rest of the site."""
    plain = label.strip().lower().replace("email", "e-mail").replace("sign in", "log in")
    return plain.capitalize()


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
    return f"{ms / 1000:.1f} s" if ms < 60_000 else clock_text(ms)


@register.filter
def margin(ms: int) -> str:
    return f"{ms / 1000:.2f}\N{NO-BREAK SPACE}s"


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def signed_percent(share: float) -> str:
    return f"{round(100 * share):+}%".replace("-", "\N{MINUS SIGN}")


@register.filter
def pattern(ranks: str) -> str:
    """One of games.engine.patterns."""
    if len(set(ranks)) == 1 and len(ranks) > 2:
        return f"four {rank_name(ranks[0])}s"
    return " + ".join(ranks).replace("T", "10")


@register.filter
def advice(move: Move) -> str:
    cards = " and ".join(map(card_name, move.cards))
    return {
        "pair": f"The {cards} made a pair.",
        "single": f"The {cards} could leave alone.",
        "park": f"The {cards} could be parked.",
        "sweep": "The board could be swept.",
        "undo": "A card had been parked too early, so the way on was to undo.",
        "resign": "No move was left.",
    }[move.kind]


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
