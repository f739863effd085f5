"""Teams, in hosted rooms and tournaments: their names, who joins which, and the one scoring rule.

A team is known by its place in the list of names. Nothing here reads or writes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import names
from core.errors import Refusal
from core.validators import is_one_line
from games.engine.cards import PACK

FEWEST, MOST = 2, 12
LONGEST_NAME = 24
RULE = _(
    "A team scores its players’ average points, leaving out anyone who did not get halfway, and"
    " the slowest third of those who did."
)
HALFWAY = len(PACK) // 2
# With the commas of Arabic and Chinese. Full-width ones are plain by then.
BETWEEN_NAMES = regex.compile(r"[,;\r\n،、]")


class NoSuchTeam(Refusal):
    code, status = "no_such_team", 400


class Game(NamedTuple):
    """A finished game that counts, on one deal."""

    team: int | None
    cleared: int
    # Lower is better.
    order: tuple[int, ...]
    points: int


class Team(NamedTuple):
    number: int
    name: str
    players: int
    points: int
    # None until some team has a point.
    place: int | None


def scores_on(games: Sequence[Game], teams: int) -> list[int]:
    """Each team's score on one deal. A team with nobody who counts gets its best player's points.

    An average gives a big team no advantage. Leaving out the slow keeps them from lowering it.
    """
    orders = sorted(game.order for game in games if game.cleared >= HALFWAY)
    last_counted = orders[-1 - len(orders) // 3] if orders else ()
    by_team = defaultdict(list)
    for game in games:
        by_team[game.team].append(game)

    def score(own: list[Game]) -> int:
        counted = [game.points for game in own if game.order <= last_counted]
        best = max((game.points for game in own), default=0)
        return round(sum(counted) / len(counted)) if counted else best

    return [score(by_team[team]) for team in range(teams)]


def table(
    team_names: Sequence[str],
    members: Iterable[int | None],
    by_deal: Sequence[Sequence[int]],
    counted: int | None = None,
) -> list[Team]:
    """Best first. `members` has each player's team, and `by_deal` what scores_on() gave.

    A team's best `counted` deals add up, or all of them.
    """
    sizes = Counter(members)
    scores = [[each[team] for each in by_deal] for team in range(len(team_names))]
    totals = [sum(sorted(own, reverse=True)[:counted]) for own in scores]

    def place_of(total: int) -> int | None:
        return 1 + sum(other > total for other in totals) if any(totals) else None

    teams = [
        Team(number, name, sizes[number], totals[number], place_of(totals[number]))
        for number, name in enumerate(team_names)
    ]
    return sorted(teams, key=lambda team: -team.points)


def smallest(team_names: Sequence[str], members: Iterable[int | None]) -> int | None:
    """The team that the next player is dealt into."""
    sizes = Counter(members)
    return min(range(len(team_names)), key=lambda team: sizes[team], default=None)


def named(typed: str, team_names: Sequence[str]) -> int:
    """By any spelling."""
    for number, name in enumerate(team_names):
        if names.alike(name, typed):
            return number
    raise NoSuchTeam(_("There is no team of that name."))


def tidy_names(typed: Iterable[str]) -> list[str]:
    """Each text may hold several, between commas or on lines. None at all means no teams."""
    lines = (names.tidy(line) for text in typed for line in text.splitlines())
    parts = (part.strip() for line in lines for part in BETWEEN_NAMES.split(line))
    found = [part for part in parts if part]
    if found and not FEWEST <= len(found) <= MOST:
        raise ValidationError(
            _("Name %(fewest)d to %(most)d teams, or none.") % {"fewest": FEWEST, "most": MOST}
        )
    for number, name in enumerate(found):
        if len(name) > LONGEST_NAME or not is_one_line(name):
            raise ValidationError(
                _("A team’s name has up to %(most)d characters, all of them visible.")
                % {"most": LONGEST_NAME}
            )
        if any(names.alike(name, earlier) for earlier in found[:number]):
            raise ValidationError(_("Two of the teams’ names are too much alike."))
    return found
