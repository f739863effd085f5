"""Does distance cost rank? A scripted player in Chromium, near and far, on one daily."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks.delay_proxy import delayed
from benchmarks.lab import Lab, report
from tests.browser.driver import chromium

ROUND_TRIPS_MS = (0, 200)
PACE = {"lookMs": 500, "tapMs": 150, "parkMs": 300}
SCRIPT = (Path(__file__).parent / "scripted-player.js").read_text()
BEGIN = f"(pace) => {{ {SCRIPT.replace('export ', '')}; window.game = playTens(pace); }}"


def _seconds_scored(page: Any, url: str) -> float:
    page.evaluate("window.game")
    session = page.request.get(f"{url}/api/v1/me/daily/tens/").json()["session"]
    if session["status"] != "won":
        raise RuntimeError(f"The scripted player did not win: {session}")
    return float(session["score_ms"] / 1000)


def measure(lab: Lab) -> None:
    with lab.site() as site, chromium() as browser, ExitStack() as exits:
        urls = [exits.enter_context(delayed(site.port, trip)) for trip in ROUND_TRIPS_MS]
        pages = {url: browser.new_context(service_workers="block").new_page() for url in urls}
        for url, page in pages.items():
            page.goto(url, wait_until="networkidle")
        # Side by side, so that both meet the machine at one speed.
        for page in pages.values():
            page.evaluate(BEGIN, PACE)
        near, far = (_seconds_scored(page, url) for url, page in pages.items())
    beside, within = f"at 0 ms {near:.2f} s: {far / near - 1:+.1%}", abs(far / near - 1) <= 0.03
    report("A score at a round trip of 200 ms", f"{far:.2f} s", beside, "within 3%", within)
