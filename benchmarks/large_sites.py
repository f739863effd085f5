"""The sites that take a while to fill. Each is made once, and shared."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from benchmarks.lab import Lab, sql

REGULARS, DAYS = 1_000, 365
EMBEDDED_REGULARS = 100
THOUSANDS = 1_000


def _filled(lab: Lab, code: str, *, embedded: bool = False) -> Any:
    site = lab.site(embedded=embedded, TENS_RATE_LIMITS="off", TENS_METRICS_TOKEN="walker")
    site.python(f"from benchmarks.aged_site import *; {code}")
    return site


@cache
def two_days_old(lab: Lab) -> Any:
    return _filled(lab, f"add_a_past({REGULARS}, 1); add_today()")


@cache
def a_year_old(lab: Lab) -> Any:
    return _filled(lab, f"add_a_past({REGULARS}, {DAYS}); add_today()")


@cache
def a_year_old_embedded(lab: Lab) -> Any:
    return _filled(lab, f"add_a_past({EMBEDDED_REGULARS}, {DAYS})", embedded=True)


@cache
def a_thousand_today(lab: Lab) -> Any:
    return _filled(lab, "add_a_crowd_today(1)")


@cache
def a_million_today(lab: Lab) -> Any:
    return _filled(lab, f"add_a_crowd_today({THOUSANDS})")


def build_all(lab: Lab) -> None:
    """Side by side, since nothing is being measured."""
    builders = [a_year_old, a_million_today, a_year_old_embedded, two_days_old, a_thousand_today]
    with ThreadPoolExecutor(3) as pool:
        sites = list(pool.map(lambda build: build(lab), builders))
    sql(sites[0], "CHECKPOINT")
