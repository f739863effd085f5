from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from tests import programs
from tests.boards import SEED
from tests.drills.engines.browsers import Chromium, Firefox, WebKit
from tests.drills.engines.visitor import Visitor
from tests.sites import ROOT, Site

KNOWN_DEAL = """
from games.models import Challenge
Challenge.objects.update_or_create(
    date="{}", variant="tens", defaults=dict(seed="{}", difficulty=5)
)
"""


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """At noon today, so that no game meets midnight, and with the deal in tests.boards."""
    programs.require("chromium", "firefox-esr", "WebKitWebDriver", "Xvfb")
    now = datetime.now(UTC)
    clock = {
        "PYTHONPATH": str(ROOT / "tests/drills/shifted_clock"),
        "CLOCK_SHIFT_SECONDS": str((12 - now.hour) * 3600),
    }
    with Site(tmp_path_factory.mktemp("site"), quiet=True, **clock).with_a_head_start() as site:
        site.python(KNOWN_DEAL.format(now.date(), SEED))
        yield site


@pytest.fixture(params=[Firefox, WebKit, Chromium], ids=lambda engine: engine.__name__.lower())
def visitor(request, site, tmp_path):
    """Leaves a picture of its last page in the test's folder."""
    with ExitStack() as exits:
        browser = request.param(tmp_path, exits)
        yield Visitor(browser, site)
        (tmp_path / "last.png").write_bytes(browser.screenshot())
