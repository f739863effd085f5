"""Geometry for templates/parts/chart.html, in per cent of the plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from core.formats import dated

FEWEST_COLUMNS = 12


class Datum(NamedTuple):
    label: str
    value: float
    marked: bool = False
    # A level to compare the bar with, drawn across its column.
    par: float | None = None


@dataclass(frozen=True)
class Bar:
    datum: Datum
    left: float
    width: float
    top: float
    height: float
    par_top: float | None
    column: tuple[float, float]


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    highest: float


def on_day(day: date, value: object) -> str:
    """A bar's label."""
    return f"{dated(day, '1 Jan')}: {value}"


def bar_chart(data: Sequence[Datum], fewest_columns: int = FEWEST_COLUMNS) -> Chart:
    highest = max([max(datum.value, datum.par or 0) for datum in data] + [1])
    step = 100 / max(len(data), fewest_columns)

    def top(value: float) -> float:
        return round(100 - 100 * value / highest, 2)

    bars = [
        Bar(
            datum,
            left=round(step * (place + 0.12), 2),
            width=round(step * 0.76, 2),
            top=top(datum.value),
            height=round(100 - top(datum.value), 2),
            par_top=None if datum.par is None else top(datum.par),
            column=(round(step * place, 2), round(step * (place + 1), 2)),
        )
        for place, datum in enumerate(data)
    ]
    return Chart(bars, highest)
