"""Teams, in hosted rooms and tournaments: their names, who joins which, and the one scoring rule.

A team is known by its place in the list of names. Nothing here reads or writes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import names
from core.errors import Refusal
from core.validators import is_one_line
from games.engine.cards import PACK
from games.points import FULL_POINTS

FEWEST, MOST = 2, 12
LONGEST_NAME = 24
RULE = _(
    "A team is scored on its players’ average time, leaving out anyone who took more than two and a"
    " half times as long as the fastest player of all."
)
# Any nearer, and a small team too often has nobody who counts.
SLOW = 2.5
# With the commas of Arabic and Chinese. Full-width ones are plain by then.
BETWEEN_NAMES = regex.compile(r"[,;\r\n،、]")


class NoSuchTeam(Refusal):
    code, status = "no_such_team", 400


class Game(NamedTuple):
    """A finished game that counts, on one deal."""

    team: int | None
    # None if it cleared no card.
    time_ms: int | None

    @classmethod
    def of(
        cls, team: int | None, won: bool, cleared: int, score_ms: int, limit: timedelta
    ) -> "Game":
        """One that was not won is timed at the pace of its cards over the whole limit."""
        limit_ms = limit // timedelta(milliseconds=1)
        if won:
            return cls(team, max(1, min(score_ms, limit_ms)))
        return cls(team, limit_ms * len(PACK) // cleared if cleared else None)


class Team(NamedTuple):
    number: int
    name: str
    players: int
    points: int
    # None until some team has a point.
    place: int | None


def scores_on(games: Sequence[Game], teams: int) -> list[int]:
    """Each team's points on one deal: the fastest time as a percentage of the team's.

    An average gives a big team no advantage. Both the line and the points depend on the fastest
    time alone, so a slow player moves neither. A team of only slow players has its best time.
    """
    by_team = defaultdict(list)
    for game in games:
        if game.time_ms:
            by_team[game.team].append(game.time_ms)
    fastest = min(map(min, by_team.values()), default=0)

    def score(times: list[int]) -> int:
        counted = [time for time in times if time <= SLOW * fastest] or [min(times)]
        return round(FULL_POINTS * fastest * len(counted) / sum(counted))

    return [score(by_team[team]) if team in by_team else 0 for team in range(teams)]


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
