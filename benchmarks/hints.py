"""How long the solver for Open Tens holds the page, on a processor slowed like a phone's."""

import random
import re
from statistics import median

from benchmarks.lab import Lab, report
from games.engine.cards import PACK, Deck
from games.engine.game import Game
from games.engine.rules import legal_moves
from games.engine.variants import VARIANTS
from tests.browser.driver import chromium

VARIANT = VARIANTS["tens-open"]
SLOWED = 4
TIME = """async ([url, hints]) => {
    const solver = await import(url);
    const variant = JSON.parse(document.querySelector("#variant").textContent);
    const timed = (work) => {
        const start = performance.now();
        work();
        return performance.now() - start;
    };
    // The least of three passes, which leaves out what else the machine was doing.
    const pass = () => hints.map((hint) => timed(() => solver.exactHint(variant, ...hint)));
    const passes = [pass(), pass(), pass()];
    return hints.map((_, place) => Math.min(...passes.map((times) => times[place])));
}"""


def positions(decks: list[Deck]) -> list[tuple[Deck, list[str]]]:
    """Each one that random play passes through."""
    chance, found = random.Random(1), []
    for deck in decks:
        game = Game.begin(VARIANT, deck)
        while moves := list(legal_moves(game.position)):
            found.append((deck, [*map(str, game.line)]))
            game = game.play(chance.choice(moves))
    return found


def measure(lab: Lab, decks: list[Deck] | None = None) -> None:
    decks = decks or [tuple(random.Random(seed).sample(PACK, len(PACK))) for seed in range(200)]
    with lab.site() as site, chromium() as browser:
        page = browser.new_context(service_workers="block").new_page()
        page.goto(f"{site.url}/play/{VARIANT.id}/")
        [url] = set(re.findall(r'"([^"]*/open-solver\.[^"]*)"', page.content()))
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        times = page.evaluate(TIME, [url, positions(decks)])
    figure = f"median {median(times):.1f} ms, worst {max(times):.0f} ms of {len(times)}"
    report("A hint at Open Tens", figure, f"slowed {SLOWED} times", "100 ms", max(times) <= 100)
