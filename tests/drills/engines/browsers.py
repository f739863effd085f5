"""Debian's three browsers behind the same few calls. Each starts with an empty profile.

Playwright drives only its own builds of Firefox and WebKit, and Debian has no geckodriver for
Selenium. So each engine is spoken to in its own way, and all input goes through the browser.
"""

import base64
import itertools
import json
import os
import socket
import subprocess
from contextlib import closing, contextmanager, suppress

import psutil
import websocket
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests import programs
from tests.browser.driver import chromium as launch_chromium
from tests.stores import free_port, wait_for

NAMED_KEYS = {
    "Enter": Keys.RETURN,
    "Tab": Keys.TAB,
    "ArrowLeft": Keys.LEFT,
    "ArrowRight": Keys.RIGHT,
    "ArrowUp": Keys.UP,
    "ArrowDown": Keys.DOWN,
}
# Firefox has no single switch for its background traffic, so it also gets a proxy that is not
# there, and no DNS. Loopback bypasses both.
FIREFOX_OFFLINE = {
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_remote_dns": True,
    "network.trr.mode": 5,
}


@contextmanager
def running(command, folder, env=None, **options):
    """Runs a program apart from the user's desktop. It and its children end with the block."""
    env = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": str(folder)} | (env or {})
    process = psutil.Popen(command, env=env, **options)
    try:
        yield process
    finally:
        family = [process, *process.children(recursive=True)]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.terminate()
        process.communicate(timeout=60)


class StandardInput:
    """Input as WebDriver's actions, which Firefox and WebKit both take."""

    def stroke(self, points, pointer):
        """Presses at the first point, moves through the others, and lets go."""
        first, *rest = ({"type": "pointerMove", "x": x, "y": y, "duration": 0} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        source = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}}
        self.perform(source | {"actions": [first, down, *rest, up]})

    def type(self, keys):
        values = (NAMED_KEYS.get(key, key) for key in keys)
        actions = [{"type": t, "value": value} for value in values for t in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": actions})


class Firefox(StandardInput):
    """Over WebDriver BiDi, which Firefox serves itself."""

    finger = "touch"

    def __init__(self, folder, exits):
        never_listens = exits.enter_context(socket.socket())
        never_listens.bind(("127.0.0.1", 0))
        preferences = FIREFOX_OFFLINE | {
            "network.proxy.socks_port": never_listens.getsockname()[1],
            "dom.w3c_touch_events.enabled": 1,
            # On a busy machine a tap can last over half a second, which would be a long press.
            "ui.click_hold_context_menus.delay": 60_000,
        }
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        port = free_port()
        flags = ["--headless", "--no-remote", f"--remote-debugging-port={port}"]
        command = [programs.find("firefox-esr"), *flags, "--profile", folder, "about:blank"]
        exits.enter_context(running(command, folder))

        def connect():
            address = f"ws://127.0.0.1:{port}/session"
            direct = {"suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
            return websocket.create_connection(address, timeout=120, **direct)

        not_yet = [ConnectionError, websocket.WebSocketException]
        self.socket = exits.enter_context(closing(wait_for(connect, "Firefox", despite=not_yet)))
        self.ids = itertools.count()
        self.send("session.new", capabilities={})
        self.tab = {"context": self.send("browsingContext.create", type="tab")["context"]}

    def send(self, method, **parameters):
        """No event is subscribed to, so the next message is the reply."""
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv())
        if reply["type"] != "success":
            raise RuntimeError(f"{method}: {reply['error']}: {reply['message']}")
        return reply["result"]

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.send("browsingContext.setViewport", viewport=size, **self.tab)

    def open(self, url):
        self.send("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        reply = self.send("script.evaluate", expression=script, target=self.tab, awaitPromise=True)
        if reply["type"] != "success":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def perform(self, source):
        self.send("input.performActions", actions=[source], **self.tab)

    def screenshot(self):
        return base64.b64decode(self.send("browsingContext.captureScreenshot", **self.tab)["data"])


class WebKit(StandardInput):
    """WebKitGTK's MiniBrowser on a virtual screen. It has no background traffic."""

    # Debian's driver turns a touch into a mouse press, so touch events are not tried here.
    finger = "mouse"

    def __init__(self, folder, exits):
        # Or the toolbar's buttons would keep the window wider than a phone.
        theme = folder / ".config/gtk-3.0/gtk.css"
        theme.parent.mkdir(parents=True)
        theme.write_text("* { min-width: 0; margin: 0; padding: 0; }")
        xvfb = [programs.find("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
        screen = exits.enter_context(
            running([*xvfb, "-nolisten", "tcp"], folder, stdout=subprocess.PIPE, text=True)
        )
        env = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
        env |= {"NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        port = free_port()
        command = [programs.find("WebKitWebDriver"), f"--port={port}"]
        exits.enter_context(running(command, folder, env=env))
        wait_for(lambda: is_connectable(port, "127.0.0.1"), "WebKit")
        address, options = f"http://127.0.0.1:{port}", webdriver.WebKitGTKOptions()
        direct = ClientConfig(address, proxy=Proxy({"proxyType": "DIRECT"}), timeout=120)
        # Remote, because Selenium's local drivers may go looking for a download.
        self.driver = webdriver.Remote(RemoteConnection(client_config=direct), options=options)
        exits.callback(self.driver.quit)

    def resize(self, width, height):
        """The driver sizes the window, which has a toolbar around the page."""
        window, inner = self.driver.get_window_size(), self.evaluate("[innerWidth, innerHeight]")
        self.driver.set_window_size(
            width + window["width"] - inner[0], height + window["height"] - inner[1]
        )

    def open(self, url):
        self.driver.get(url)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def perform(self, source):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def screenshot(self):
        """The driver waits for the next paint, so a still page is given something to paint."""
        flicker = "{ opacity: [1, 0.999] }, { duration: 500, iterations: Infinity }"
        self.evaluate(f"void (window.flicker = document.body.animate({flicker}))")
        png = self.driver.get_screenshot_as_png()
        self.evaluate("window.flicker?.cancel()")
        return png


class Chromium:
    finger = "touch"

    def __init__(self, folder, exits):
        context = exits.enter_context(launch_chromium()).new_context(has_touch=True)
        self.page = context.new_page()
        self.devtools = context.new_cdp_session(self.page)
        self.open, self.evaluate = self.page.goto, self.page.evaluate
        self.screenshot = self.page.screenshot

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def stroke(self, points, pointer):
        first, *rest = points
        if pointer == "touch":
            self._touch("touchStart", first)
            for point in rest:
                self._touch("touchMove", point)
            self._touch("touchEnd")
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point)
            self.page.mouse.up()

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def type(self, keys):
        for key in keys:
            self.page.keyboard.press(key)
