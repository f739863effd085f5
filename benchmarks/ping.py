"""Does distance cost rank? A scripted player in Chromium, near and far, on one daily."""

import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import django

import config  # noqa: F401
from benchmarks.delay_proxy import delayed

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


def main() -> None:
    django.setup()
    from tests.browser.driver import chromium
    from tests.sites import Site

    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, chromium() as browser:
        site.python("from games.tasks import prepare_challenges; prepare_challenges()")
        for name, pace in PACES.items():
            scores: dict[int, list[int]] = {trip: [] for trip in ROUND_TRIPS_MS}
            for trip in ROUND_TRIPS_MS * ROUNDS:
                with delayed(site.port, trip) as url:
                    scores[trip].append(score_ms(browser, url, pace))
            near, far = (median(found) for found in scores.values())
            print(f"{name}: {near:.0f} ms at 0 ms, {far:.0f} ms at 200 ms, {far / near - 1:+.1%}")


if __name__ == "__main__":
    main()
