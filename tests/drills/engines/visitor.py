"""Someone who reads the table from the page and plays it well, in any of the browsers."""

import json
import time

from playwright.sync_api import Error as PlaywrightError
from selenium.common import WebDriverException

from games.engine.position import Position
from games.engine.solver import best_move
from games.engine.variants import VARIANTS
from tests.browser.driver import CARD_BY_NAME
from tests.browser.pictures import Picture
from tests.stores import wait_for

# A script fails if its page is replaced under it.
BETWEEN_PAGES = [RuntimeError, PlaywrightError, WebDriverException]
IN_REACH = """(() => {
    const element = document.querySelectorAll(%s)[%d];
    if (document.readyState !== "complete" || document.fonts.status !== "loaded") return null;
    if (!element || element.disabled || element.ariaDisabled === "true") return null;
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const centre = [Math.round(x + width / 2), Math.round(y + height / 2)];
    return element.contains(document.elementFromPoint(...centre)) ? centre : null;
})()"""


class Visitor:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def waits_until(self, expression):
        return wait_for(
            lambda: self.browser.evaluate(expression), expression, despite=BETWEEN_PAGES
        )

    def uses_screen(self, width, height):
        self.browser.resize(width, height)
        self.waits_until(f"innerWidth === {width} && innerHeight === {height}")
        return self

    def visit(self, path):
        self.browser.open(self.site.url + path)
        return self

    def sees(self, text):
        self.waits_until(f"document.body.innerText.toLowerCase().includes({text.lower()!r})")

    def each(self, selector, expression):
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.browser.evaluate(f"{elements}.map((element) => {expression})")

    def boxes(self, selector):
        return self.each(selector, "element.getBoundingClientRect().toJSON()")

    def api(self, route):
        return self.browser.evaluate(f"fetch('/api/v1/{route}').then((reply) => reply.json())")

    def centre(self, selector, index=0):
        """Waits until the element would take a press there."""
        return self.waits_until(IN_REACH % (json.dumps(selector), index))

    def tap(self, selector, index=0):
        self.browser.stroke([self.centre(selector, index)], self.browser.finger)

    def fill(self, name, text):
        self.tap(f"[name={name}]")
        self.waits_until(f"document.activeElement.name === {name!r}")
        self.browser.type(text)

    def start(self):
        self.visit("/").tap('[data-do="start"]')
        return self.waits_for_deal()

    def waits_for_deal(self):
        wait_for(lambda: any(self.position().board), "the deal")
        return self

    def picture(self):
        self.waits_until("document.fonts.status === 'loaded' && !document.getAnimations().length")
        return Picture(self.browser.screenshot())

    def position(self):
        """Once every card has turned."""

        def turned():
            names = self.each(".pile, .slot", "element.ariaLabel")
            return "Face-down card" not in names and names

        names = wait_for(turned, "the cards to turn")
        cards = [CARD_BY_NAME.get(name.removeprefix("Parked: ")) for name in names]
        tens = VARIANTS["tens"]
        board, slots = cards[: tens.piles], cards[tens.piles :]
        return Position(tens, tuple(board), tuple(filter(None, slots)), (), 0)

    def move(self, gesture):
        """Makes the best move by giving its piles to the gesture. False if there is none."""
        before = self.position()
        if move := best_move(before):
            gesture([before.board.index(card) for card in move.cards])
            # Not those very cards: a rank's key may pick another of the rank.
            wait_for(lambda: self.position() != before, str(move))
        return bool(move)

    def wins(self, gesture):
        while self.move(gesture):
            # No faster than a person, or the win would be held for review.
            time.sleep(0.2)
        self.sees("You won")

    def by_taps(self, piles):
        for pile in piles:
            self.tap(".pile", pile)

    def by_drag(self, piles, pointer="mouse"):
        """One card onto the other, or a lone one to the reserve."""
        start = self.centre(".pile", piles[0])
        end = self.centre(".pile", piles[1]) if piles[1:] else self.centre(".slot", 1)
        halfway = [(a + b) // 2 for a, b in zip(start, end, strict=True)]
        self.browser.stroke([start, halfway, end], pointer)

    def by_finger_drag(self, piles):
        self.by_drag(piles, self.browser.finger)

    def by_arrows(self, piles):
        """Steers by where the piles are drawn: up, then across, then down."""
        boxes = self.boxes(".pile")
        columns, rows = (sorted({box[axis] for box in boxes}) for axis in "xy")
        for pile in piles:
            self.centre(".pile", pile)
            focused = self.each(".pile", "element === document.activeElement").index(True)
            start, end = boxes[focused], boxes[pile]
            across = columns.index(end["x"]) - columns.index(start["x"])
            down = rows.index(end["y"]) - rows.index(start["y"])
            keys = ["ArrowUp"] * -down + ["ArrowLeft"] * -across
            keys += ["ArrowRight"] * across + ["ArrowDown"] * down
            self.browser.type([*keys, "Enter"])

    def by_ranks(self, piles):
        board = self.position().board
        self.browser.type([board[pile][0].lower() for pile in piles])
