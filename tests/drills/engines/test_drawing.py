"""The table looks the same in Firefox, WebKit and Chromium."""

from PIL.ImageStat import Stat

from tests.browser.driver import deal_link
from tests.browser.layout import FAULTS
from tests.browser.pictures import check_drawn, proper_face


def check_faces(visitor):
    board = visitor.position().board

    def faces():
        picture, piles = visitor.picture(), zip(board, visitor.boxes(".pile"), strict=True)
        return {card: picture.face(box) for card, box in piles if card}

    check_drawn(faces, {card: proper_face(card) for card in board if card})


def test_every_card_shows_its_pips_or_its_portrait(visitor):
    """In the opening deal, and among the cards that are dealt later."""
    visitor.uses_screen(1440, 900).start()
    check_faces(visitor)
    for _ in range(12):
        visitor.move(visitor.by_taps)
    check_faces(visitor)


def test_each_shape_of_board_fits_a_phone(visitor):
    for variant in ("tens", "tens-out", "nines", "thirteens"):
        visitor.visit(deal_link(variant=variant)).centre(".pile")
        for size in [(320, 568), (390, 844), (568, 320)]:
            assert visitor.uses_screen(*size).browser.evaluate(FAULTS) == [], (variant, size)


def test_the_ghost_picker_is_as_dark_as_the_felt_under_its_white_text(visitor):
    visitor.uses_screen(390, 750).visit("/").centre('[data-do="start"]')
    [picker] = visitor.boxes(".picker select")
    assert Stat(visitor.picture().part(picker)).median[0] < 100
