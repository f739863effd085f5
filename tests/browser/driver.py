"""A person at the table, as far as the page can tell: cards are found by their accessible names."""

import re
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from frontend.deal_links import deal_code
from games.engine.cards import PACK
from games.wording import card_name
from tests import programs
from tests.boards import DECK
from tests.callers import PASSWORD
from tests.stores import wait_for

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 375}}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
# Not a secure context, as on a LAN. Chromium is told that the name means loopback.
LAN_HOST = "tens.test"
# Passkeys need a name, and over plain HTTP only localhost will do.
NAMES = f"MAP {LAN_HOST} 127.0.0.1, MAP localhost 127.0.0.1"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules={NAMES}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DOUBLE_TAP_SECONDS = 0.4
CARD_BY_NAME = {card_name(card): card for card in PACK}

expect.set_options(timeout=20_000)


def launch(playwright, *, whole=False):
    """Chromium's headless shell takes a third of the processor time, but shows no notifications."""
    program = (not whole and programs.find("chromium-headless-shell")) or programs.find("chromium")
    return playwright.chromium.launch(executable_path=program, args=FLAGS)


@contextmanager
def chromium():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


class Person:
    def __init__(self, context, *, touch=False):
        self.context, self.touch = context, touch
        self.page = context.new_page()
        self.errors = []
        self._last_button, self._pressed_at = None, 0
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(f"{self.page.url}: {message.text}")

    def waits_until(self, expression):
        """Playwright's own wait_for_function needs eval, which the site's policy forbids."""
        wait_for(lambda: self.page.evaluate(f"Boolean({expression})"), expression)

    def visit(self, path):
        self.page.goto(path)
        return self

    def comes_back(self):
        """As from another tab. Playwright's tabs all count as being in front."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        return self

    def new_tab(self):
        other = Person(self.context, touch=self.touch)
        other.errors = self.errors
        return other

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def card(self, card):
        return self.button(card_name(card))

    def press(self, target):
        if not isinstance(target, str):
            target.tap() if self.touch else target.click()
            return
        # A button that has come up under the last one ignores what could be a double tap.
        if target != self._last_button:
            time.sleep(max(0, self._pressed_at + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.press(self.button(target))
        self._last_button, self._pressed_at = target, time.monotonic()

    def play(self, *moves):
        for move in moves:
            for card in move.split()[1:] or [None]:
                if card is None:
                    expect(self.button("Face-down")).to_have_count(0)
                self.press(self.card(card) if card else self.page.locator(".pile").first)

    def start(self, path="/"):
        self.visit(path).press("Start")
        expect(self.page.locator(".pile .card b").last).not_to_be_empty()
        return self

    def resign(self):
        self.press("Resign")
        self.press("Yes, resign")

    def sign_up(self, name, path="/accounts/signup/"):
        if path:
            self.visit(path)
        self.page.fill("[name=username]", name)
        for field in ("password1", "password2"):
            self.page.fill(f"[name={field}]", PASSWORD)
        self.submit("Sign up")
        return self

    def log_in(self, name, password=PASSWORD):
        self.visit("/accounts/login/")
        self.page.fill("[name=login]", name)
        self.page.fill("[name=password]", password)
        self.submit("Log in")
        return self

    def log_out(self):
        self.visit("/accounts/logout/")
        self.submit("Log out")

    def submit(self, name):
        with self.page.expect_navigation():
            self.press(name)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def board(self):
        """The face-up cards once all have turned, with None for an empty pile."""
        expect(self.button("Face-down")).to_have_count(0)
        names = self.page.locator(".pile").evaluate_all("piles => piles.map(p => p.ariaLabel)")
        return [CARD_BY_NAME.get(name.removesuffix(", hinted")) for name in names]

    def has_cleared(self, count):
        expect(self.page.locator('[data-text="cleared"]')).to_have_text(str(count))

    def centre(self, card):
        expect(self.card(card)).to_be_enabled()
        box = self.card(card).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def waits_for_offline_copy(self):
        self.waits_until("navigator.serviceWorker.controller")


def deal_link(deck=DECK, variant="tens"):
    return f"/play/{variant}/?deal={deal_code(deck)}"
