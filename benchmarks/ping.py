"""Does distance cost rank? A scripted player in Chromium, near and far, on one daily."""

from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.delay_proxy import delayed
from benchmarks.lab import Lab, report
from tests.browser.driver import chromium

ROUNDS = 3
ROUND_TRIPS_MS = (0, 200)
PACES = {
    "steady (300 ms between parks)": {"lookMs": 500, "tapMs": 150, "parkMs": 300},
    "burst (80 ms between parks)": {"lookMs": 500, "tapMs": 150, "parkMs": 80},
}
SCRIPT = (Path(__file__).parent / "scripted-player.js").read_text()


def score_ms(browser: Any, url: str, pace: dict[str, int]) -> int:
    context = browser.new_context(service_workers="block")
    page = context.new_page()
    page.goto(url, wait_until="networkidle")
    page.evaluate(f"(pace) => {{ {SCRIPT.replace('export ', '')}; return playTens(pace); }}", pace)
    session = page.request.get(f"{url}/api/v1/me/daily/tens/").json()["session"]
    context.close()
    if session["status"] != "won":
        raise RuntimeError(f"The scripted player did not win: {session}")
    return int(session["score_ms"])


def measure(lab: Lab) -> None:
    with lab.site() as site, chromium() as browser:
        for name, pace in PACES.items():
            scores: dict[int, list[int]] = {trip: [] for trip in ROUND_TRIPS_MS}
            for trip in ROUND_TRIPS_MS * ROUNDS:
                with delayed(site.port, trip) as url:
                    scores[trip].append(score_ms(browser, url, pace))
            near, far = (median(found) / 1000 for found in scores.values())
            beside = f"at 0 ms {near:.2f} s: {far / near - 1:+.1%}"
            within = abs(far / near - 1) <= 0.03
            report(f"A score at 200 ms, {name}", f"{far:.2f} s", beside, "within 3%", within)
