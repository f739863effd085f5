"""Each badge's words, and its drawing: one path, stroked on a grid of 24."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from leaderboards.progress.career import Badge


class Look(NamedTuple):
    name: StrOrPromise
    how: StrOrPromise
    path: str


LOOKS: dict[str, Look] = {
    Badge.FIRST_WIN: Look(
        pgettext_lazy("badge", "First win"),
        _("Win a daily."),
        "M7 3h10v18H7zM12 8l2.5 4-2.5 4-2.5-4z",
    ),
    Badge.CLEAN: Look(
        pgettext_lazy("badge", "Clean"),
        _("Win a daily with no undo and no hint."),
        "M4 13l5 5L20 6",
    ),
    Badge.QUICK: Look(
        pgettext_lazy("badge", "Quick"),
        _("Win a daily in under 45 seconds."),
        "M13 3L5 14h6l-1 7 9-11h-6z",
    ),
    Badge.HARDEST: Look(
        pgettext_lazy("badge", "Summit"),
        _("Win a Hard daily with no undo and no hint."),
        "M2 20L10 7l4 7 2-3 6 9zM10 7V3h4",
    ),
    Badge.EXPLORER: Look(
        pgettext_lazy("badge", "Explorer"),
        _("Win a daily of each of the seven games with a talon."),
        "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM16 8l-2.5 5.5L8 16l2.5-5.5z",
    ),
    # Translators: for winning all the day's games. It is not the hand in poker.
    Badge.ALL_SEVEN: Look(
        pgettext_lazy("badge", "Full house"),
        _("Win the seven dailies with a talon in one day."),
        "M6 5h12l-7 15M9 12h8",
    ),
    Badge.WEEK: Look(
        pgettext_lazy("badge", "A week"),
        _("Reach a streak of 7 days."),
        "M4 6h16v14H4zM8 3v5M16 3v5M8 14h8",
    ),
    Badge.MONTH: Look(
        pgettext_lazy("badge", "A month"),
        _("Reach a streak of 30 days."),
        "M14 3a9 9 0 1 0 7 12 8 8 0 0 1-7-12z",
    ),
    Badge.HUNDRED: Look(
        pgettext_lazy("badge", "Hundred"), _("Win 100 dailies."), "M3 8v8M7 8h5v8H7zM16 8h5v8h-5z"
    ),
    Badge.CHAMPION: Look(
        pgettext_lazy("badge", "Champion"),
        _("Win a league’s week."),
        "M5 19L3 7l5 4 4-7 4 7 5-4-2 12z",
    ),
    Badge.RACE_WON: Look(
        pgettext_lazy("badge", "Racer"),
        _("Win a race against another player."),
        "M6 21V4h13l-3 4 3 4H6",
    ),
    Badge.COMEBACK: Look(
        pgettext_lazy("badge", "Comeback"),
        _("Win a race after trailing by 8 cards."),
        "M3 9l6 9L21 5M15 5h6v6",
    ),
    Badge.PODIUM: Look(
        pgettext_lazy("badge", "Podium"),
        _("Come in a tournament’s top three."),
        "M3 20v-8h6V6h6v9h6v5zM9 12v8M15 15v5",
    ),
}


def shelf(earned: Mapping[str, date]) -> list[tuple[Look, date | None]]:
    return [(look, earned.get(badge)) for badge, look in LOOKS.items()]
