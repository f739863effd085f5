import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from games.models import GameSession
from tests.boards import solution
from tests.browser.driver import deal_link
from tests.callers import Caller
from tests.sites import ROOT, Site
from tests.stores import wait_for

pytestmark = pytest.mark.storeless
EVERYTHING_CACHED = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            kept[new URL(request.url).pathname] = await (await cache.match(request)).text();
        }
    }
    return kept;
}"""


def test_after_one_visit_practice_and_rules_work_with_the_server_gone(new_person, server):
    person = new_person(service_workers="allow").visit("/")
    person.waits_for_offline_copy()
    server.stop()

    for variant in VARIANTS.values():
        person.visit(f"/rules/{variant.id}/").sees(f"How to play {variant.name}")
        assert None not in person.visit(f"/play/{variant.id}/").board()
    person.visit("/leaderboard/").sees("This page needs a connection")
    person.visit("/").sees("Ranked play needs a connection")
    expect(person.link("Practice Tens")).to_be_visible()
    person.visit(deal_link()).play(*solution())
    person.sees("You won")

    server.start()
    person.page.evaluate("dispatchEvent(new Event('online'))")
    assert wait_for(GameSession.objects.first, "the upload").status == "won"


def test_nothing_personal_and_no_api_reply_is_cached(new_person):
    Caller("alice")
    person = new_person(service_workers="allow").log_in("alice")
    person.waits_for_offline_copy()
    with person.page.expect_response("**/api/v1/sessions/") as reply:
        person.start()
    assert not reply.value.from_service_worker
    person.visit("/statistics/")

    kept = person.page.evaluate(EVERYTHING_CACHED)
    assert "/play/tens/" in kept
    assert [path for path in kept if "alice" in kept[path] or path.startswith("/api/")] == []


def test_the_site_can_be_installed(new_person):
    person = new_person(service_workers="allow").visit("/")
    errors = person.context.new_cdp_session(person.page).send("Page.getAppManifest")["errors"]
    manifest = person.page.request.get("/manifest.webmanifest").json()
    assert (errors, manifest["display"], manifest["start_url"]) == ([], "standalone", "/")
    for icon in manifest["icons"]:
        size = person.page.evaluate(
            """async (src) => {
                const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
                return `${width}x${height}`;
            }""",
            icon["src"],
        )
        assert size == icon["sizes"]


def test_the_first_load_is_at_most_74_kb(person):
    """As the benchmark counts it: all that Chromium receives, with every header."""
    requests = []
    person.page.on("requestfinished", lambda request: requests.append(request))
    person.visit("/").page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    print(total, "bytes in", len(sizes), "replies")
    assert 20_000 < total <= 74_000
    others = "race|coach|tournament|sprint|/open|puzzle|records"
    assert not [request.url for request in requests if re.search(others, request.url)]


def test_a_new_release_takes_over_whole_and_the_game_survives(new_person, tmp_path):
    checkout = tmp_path / "checkout"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "node_modules", "tests"))
    with Site(tmp_path, [sys.executable, str(checkout / "manage.py")]) as site:
        person = new_person(base_url=site.url, service_workers="allow").visit(deal_link())
        person.waits_for_offline_copy()
        person.play("pair 7H 3S")
        board, old = person.board(), person.page.evaluate("caches.keys()")

        site.stop()
        # The module that lies deepest, so every hash above it has to change.
        with (checkout / "frontend/static/tens/js/engine/cards.js").open("a") as module:
            module.write("window.isNewRelease = true;\n")
        site.start()
        person.page.reload()
        release = person.page.evaluate("document.documentElement.dataset.release")
        new = [f"tens-{release}-{old[0].split('-', 2)[2]}"]
        assert (new != old, person.page.evaluate("window.isNewRelease")) == (True, True)
        wait_for(lambda: person.page.evaluate("caches.keys()") == new, "the new offline copy")

    person.page.reload()
    assert (person.board(), person.page.evaluate("window.isNewRelease")) == (board, True)


def test_the_api_docs_load_under_the_sites_policy(person):
    person.visit("/api/docs/").sees("/api/v1/sessions/")
