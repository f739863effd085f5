"""A seeded random player on a connection that drops requests and replies."""

import random

import pytest

from games.models import Action, Challenge, GameSession
from tests.boards import first_seed
from tests.conftest import TODAY

# Types ranks, undos, redos and hints, and keeps what the page said was done.
MONKEY = """(keys) => {
    const log = document.querySelector(".announcements");
    const said = [];
    for (const key of keys) {
        log.replaceChildren();
        document.dispatchEvent(new KeyboardEvent("keydown", { key }));
        said.push(...[...log.children].map((line) => line.textContent));
    }
    return said.filter((line) => !line.startsWith("Dealt")).length;
}"""


@pytest.mark.parametrize("variant", ["elevens", "tens-out-clear"])
def test_every_move_that_the_page_made_reaches_the_server_once(person, variant):
    chance, network = random.Random(1), random.Random(2)
    seed = first_seed(variant, winnable=True)
    Challenge.objects.update_or_create(
        date=TODAY, variant=variant, defaults={"seed": seed, "difficulty": 1}
    )

    def flaky(route):
        luck = network.random()
        if luck > 0.3:
            return route.continue_()
        if luck > 0.15:
            route.fetch()
        return route.abort()

    person.start(f"/daily/{variant}/").page.route("**/moves/", flaky)
    made = 0
    for burst in range(12):
        made += person.page.evaluate(MONKEY, chance.choices("a23456789tjqk" * 2 + "urh", k=30))
        person.page.wait_for_timeout(chance.choice([0, 50, 300]))
        if burst % 5 == 4:
            person.page.reload()
            person.waits_until("document.querySelector('.pile .card')")
    person.waits_until(f"!JSON.parse(localStorage['tens:1:guest:daily:{variant}']).queue.length")

    assert Action.objects.exclude(move="hint").count() == made > 5
    assert person.board() == list(GameSession.objects.get().game.position.board)
