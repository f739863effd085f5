"""The table's scripts take all their words from the catalogue, which is here a stand-in."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import deal_link

pytestmark = pytest.mark.storeless
BRACKETS = """window.django = {
    gettext: (text) => `[${text}]`,
    pgettext: (context, text) => `[${text}]`,
    ngettext: (one, many, count) => `[${count === 1 ? one : many}]`,
};"""


@pytest.mark.parametrize("variant", ["tens", "tens-open"])
def test_no_module_loads_before_the_catalogue(person, variant):
    person.page.set_extra_http_headers({"Accept-Language": "de"})
    person.page.route(
        lambda url: url.endswith(".js?language=de"),
        lambda route: route.fulfill(body=BRACKETS, content_type="text/javascript"),
    )
    person.page.goto(deal_link(variant=variant))
    expect(person.page.get_by_role("button", name="[[king] of diamonds]")).to_be_visible()
