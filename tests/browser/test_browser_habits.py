"""What browsers do to a page unasked: darken it, translate it, zoom it and reload it."""

import pytest

from tests.browser.driver import deal_link
from tests.browser.pictures import Picture, check_drawn, proper_face
from tests.sites import Site
from tests.stores import wait_for

pytestmark = pytest.mark.storeless


def check_cards_and_icons_show(person):
    page, board = person.page, person.board()
    icons = {name: person.button(name).locator(".icon") for name in ("Hint", "Resign", "Menu")}

    def faces_and_missing_icons():
        picture = Picture(page.screenshot())
        faces = {card: picture.face(person.card(card).bounding_box()) for card in board}
        return faces, [name for name in icons if not picture.marks(icons[name].bounding_box())]

    check_drawn(faces_and_missing_icons, ({card: proper_face(card) for card in board}, []))


def force_dark(person):
    devtools = person.context.new_cdp_session(person.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})


def test_a_forced_dark_theme_leaves_suits_and_icons_visible(person):
    """On a device set to light, Chromium lets no page decline it."""
    force_dark(person.visit(deal_link()))
    check_cards_and_icons_show(person)


def test_on_a_dark_device_the_light_theme_declines_to_be_darkened(new_person):
    person = new_person(color_scheme="dark").visit(deal_link())
    person.press("Menu")
    person.page.get_by_label("Light", exact=True).check()
    person.page.keyboard.press("Escape")
    force_dark(person)
    assert Picture(person.page.screenshot()).image.getpixel((0, 0)) > 200


def test_high_contrast_leaves_suits_and_icons_visible(new_person):
    check_cards_and_icons_show(new_person(forced_colors="active").visit(deal_link()))


def test_a_translator_is_told_to_leave_ranks_and_keys_alone(person):
    for path in ("/rules/tens/", deal_link()):
        person.visit(path).board()
        letters = person.page.locator(".card b, kbd")
        assert set(letters.evaluate_all("all => all.map((one) => one.translate)")) == {False}


def test_a_pull_does_not_reload_the_table(phone):
    root = phone.visit("/").page.locator("html")
    assert root.evaluate("root => getComputedStyle(root).overscrollBehaviorY") == "none"


def test_no_field_is_small_enough_for_ios_to_zoom_in(phone):
    for path in ("/", "/accounts/signup/", "/accounts/login/"):
        fields = phone.visit(path).page.locator("select, textarea, main input:not([type=hidden])")
        sizes = fields.evaluate_all("all => all.map((one) => getComputedStyle(one).fontSize)")
        assert min(float(size.removesuffix("px")) for size in sizes) >= 16, path


def test_ios_is_told_not_to_enlarge_text_sideways(phone):
    """It knows only the prefixed name, which Chromium's styles do not tell from the plain one."""
    sheet = phone.visit("/").page.locator('link[href*="/css/site."]').get_attribute("href")
    assert "-webkit-text-size-adjust:100%" in phone.page.request.get(sheet).text()


def test_a_site_with_a_cookie_prefix_plays_beside_another_on_the_same_host(person, tmp_path):
    def games(url):
        return person.page.request.get(f"{url}/api/v1/me/export/").json()["games"]

    person.sign_up("alice")
    site = Site(tmp_path, role="web", TENS_COOKIE_PREFIX="club_", TENS_WEB_PROCESSES="1")
    with site.with_a_head_start():
        person.start(site.url).resign()
        wait_for(lambda: [game["status"] for game in games(site.url)] == ["ended"], "the move")
        person.sign_up("bob", f"{site.url}/accounts/signup/")
    assert person.page.request.get("/api/v1/me/export/").json()["player"]["name"] == "alice"
