"""Which pairs and sets a player is slow to see, from the times of their moves. No I/O."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import exp, log, sqrt
from statistics import fmean, median, pstdev
from typing import NamedTuple

from games.engine.moves import Move
from games.engine.patterns import Pattern, pattern_of
from games.engine.variants import Variant

FEWEST_GAMES = 5
FEWEST_SIGHTINGS = 8
# Moves this close together reached the server in one batch, and say nothing of the looking.
SHORTEST_MS = 100
# One interruption must not outweigh many games, so a move is at most this many times slow.
MOST_TIMES = 4
# With up to nine patterns to choose from, chance alone passes this about once in 200 players.
SURE_AT_STANDARD_ERRORS = 3.3
SMALLEST_EXCESS = 0.15


class TimedFind(NamedTuple):
    pattern: Pattern
    took_ms: int
    # The logarithm of its time over the median of its own game, so that a slow day is no weakness.
    slowness: float


class Finding(NamedTuple):
    pattern: Pattern
    times_seen: int
    median_ms: int
    # 0.25 where it takes a quarter longer than the player's other moves.
    excess: float
    is_weak: bool


def sightings(variant: Variant, line: Sequence[tuple[Move, int]]) -> list[TimedFind]:
    """Of one game. A set is seen at its first park. The first move has the deal to take in."""
    timed, parks = [], 0
    for place, (move, took_ms) in enumerate(line):
        is_first_of_its_kind = move.kind == "pair" or (
            move.kind == "park" and parks % variant.slots == 0
        )
        parks += move.kind == "park"
        if is_first_of_its_kind and place and took_ms >= SHORTEST_MS:
            timed.append((pattern_of(variant, move), took_ms))
    if len(timed) < FEWEST_SIGHTINGS:
        return []
    usual_ms, most = median(ms for _, ms in timed), log(MOST_TIMES)
    return [TimedFind(p, ms, max(-most, min(most, log(ms / usual_ms)))) for p, ms in timed]


def findings(games: Iterable[Sequence[TimedFind]]) -> list[Finding]:
    """Slowest first. Empty until there are enough games."""
    counted = [game for game in games if game]
    if len(counted) < FEWEST_GAMES:
        return []
    by_pattern = defaultdict(list)
    everything = [sighting for game in counted for sighting in game]
    for sighting in everything:
        by_pattern[sighting.pattern].append(sighting)
    spread = pstdev(sighting.slowness for sighting in everything)
    found = []
    for pattern, own in by_pattern.items():
        if (gap := _gap(everything, pattern)) is not None:
            error = spread * sqrt(1 / len(own) + 1 / (len(everything) - len(own)))
            is_weak = gap > SURE_AT_STANDARD_ERRORS * error and exp(gap) - 1 >= SMALLEST_EXCESS
            median_ms = round(median(sighting.took_ms for sighting in own))
            found.append(Finding(pattern, len(own), median_ms, exp(gap) - 1, is_weak))
    return sorted(found, key=lambda finding: -finding.excess)


def brought_up_to_date(finding: Finding, games_since: Iterable[Sequence[TimedFind]]) -> Finding:
    """After a drill, earlier games say what used to be. They stand until the later ones tell."""
    since = [sighting for game in games_since for sighting in game]
    if (gap := _gap(since, finding.pattern)) is None:
        return finding
    times = [sighting.took_ms for sighting in since if sighting.pattern == finding.pattern]
    is_weak = finding.is_weak and exp(gap) - 1 >= SMALLEST_EXCESS
    return Finding(finding.pattern, len(times), round(median(times)), exp(gap) - 1, is_weak)


def excess_of(pattern: Pattern, games: Iterable[Sequence[TimedFind]]) -> float | None:
    """None with too few sightings."""
    gap = _gap([sighting for game in games for sighting in game], pattern)
    return None if gap is None else exp(gap) - 1


def _gap(everything: Sequence[TimedFind], pattern: Pattern) -> float | None:
    own = [each.slowness for each in everything if each.pattern == pattern]
    others = [each.slowness for each in everything if each.pattern != pattern]
    return fmean(own) - fmean(others) if min(len(own), len(others)) >= FEWEST_SIGHTINGS else None
