"""Geometry for the charts of a race and of a rating, in per cent of the plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from games.races.seats import Seat

COLOURS = 10


class Series(NamedTuple):
    seat: Seat
    colour: int
    points: str
    led_ms: int


class Spell(NamedTuple):
    """A stretch for which one racer led."""

    colour: int
    left: float
    width: float


@dataclass(frozen=True)
class LeadChart:
    series: list[Series]
    spells: list[Spell]
    end_ms: int
    most_cleared: int


def lead_chart(seats: Sequence[Seat]) -> LeadChart | None:
    """For finished games, best first. None unless there are two, and a card was cleared."""
    paces = [seat.pace or [[0, 0]] for seat in seats]
    most = max((cleared for pace in paces for _, cleared in pace), default=0)
    if len(seats) < 2 or not most:
        return None
    # Someone who walked away would otherwise squeeze the race into a corner.
    end_ms = max(1, *(pace[-1][0] for pace in paces))
    decided_ms = (seats[0].won and seats[0].score_ms) or end_ms
    spells = [
        (leader, start, min(end, decided_ms))
        for (start, leader), (end, _) in pairwise([*_changes_of_lead(paces), (decided_ms, 0)])
        if start < decided_ms
    ]
    series = [
        Series(
            seat,
            colour=place % COLOURS,
            points=_polyline([(100 * at / end_ms, 100 * cleared / most) for at, cleared in pace]),
            led_ms=sum(end - start for leader, start, end in spells if leader == place),
        )
        for place, (seat, pace) in enumerate(zip(seats, paces, strict=True))
    ]
    band = [
        Spell(
            leader % COLOURS, round(100 * start / end_ms, 2), round(100 * (end - start) / end_ms, 2)
        )
        for leader, start, end in spells
    ]
    return LeadChart(series, band, end_ms, most)


def _changes_of_lead(paces: Sequence[list[list[int]]]) -> list[tuple[int, int]]:
    """When, and to whom. Drawing level does not take the lead."""
    events = sorted((at, who, cleared) for who, pace in enumerate(paces) for at, cleared in pace)
    counts = [0] * len(paces)
    changes: list[tuple[int, int]] = []
    for at_ms, who, cleared in events:
        counts[who] = cleared
        if max(counts) > (counts[changes[-1][1]] if changes else 0):
            changes.append((at_ms, counts.index(max(counts))))
    return changes


class RatingChart(NamedTuple):
    points: str
    lowest: int
    highest: int


def rating_chart(ratings: Sequence[int]) -> RatingChart:
    """For two ratings or more, oldest first."""
    lowest, highest = min(ratings), max(ratings)
    step, span = 100 / (len(ratings) - 1), max(1, highest - lowest)
    line = [(step * race, 100 * (rating - lowest) / span) for race, rating in enumerate(ratings)]
    return RatingChart(_polyline(line), lowest, highest)


def _polyline(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{100 - y:.2f}" for x, y in points)
