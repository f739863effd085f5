"""The table of Open Tens in Firefox, WebKit and Chromium."""

from tests.browser.layout import FAULTS
from tests.browser.test_open_table import DECK, LINK, READABLE


def test_all_ranks_show_and_the_slider_goes_back(visitor):
    visitor.visit(LINK).centre(".pile")
    for size in [(1440, 900), (568, 320), (320, 568)]:
        visitor.uses_screen(*size)
        assert sorted(visitor.browser.evaluate(f"({READABLE})()")) == sorted(DECK), size
        assert visitor.browser.evaluate(FAULTS) == [], size

    # The 3 and the 7 of spades, and then three 10s.
    visitor.by_taps([9, 10, 2, 7, 12])
    visitor.waits_until("document.querySelectorAll('.slot .card').length === 3")
    [box] = visitor.boxes(".history")
    places = [box["x"] + 11 + (box["width"] - 22) * move / 34 for move in (4, 2, 1)]
    visitor.browser.stroke(
        [[round(x), round(box["y"] + 16)] for x in places], visitor.browser.finger
    )
    visitor.sees("+5 s")
    assert visitor.each(".history, .slot .card", "element.value") == ["1"]
