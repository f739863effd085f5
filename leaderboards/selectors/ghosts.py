"""Finished games to race against. A ghost is cards cleared over time, never which cards."""

from typing import NamedTuple

from accounts.models import Player
from games.models import Challenge
from games.selectors.summaries import summaries
from games.selectors.timelines import Pace
from leaderboards.models import Entry
from leaderboards.selectors.counting import Field, listed_entries
from leaderboards.selectors.leagues import league_mate_ids

KINDS = ("leader", "median", "mate")
MOST_MATES = 200


class Ghost(NamedTuple):
    kind: str
    entry: Entry
    pace: list[Pace]


def ghosts(challenge: Challenge, viewer: Player | None) -> list[Ghost]:
    field = Field(challenge)
    entries = listed_entries(challenge).select_related("player", "session__challenge")
    chosen = [("leader", entry) for entry in entries[:1]]
    if field.size > 1:
        middle = entries.filter(sort_key=field.key_at(field.size // 2))
        chosen += [("median", entry) for entry in middle[:1]]
    if viewer:
        mates = entries.filter(player__in=league_mate_ids(viewer))
        chosen += [("mate", entry) for entry in mates[:MOST_MATES]]
    games = summaries([entry.session for _, entry in chosen])
    return [Ghost(*choice, game.pace()) for choice, game in zip(chosen, games, strict=True)]
