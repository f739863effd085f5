"""Reads a screenshot as an eye would, since a page's styles do not say what was really drawn."""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageDraw

from tests.stores import wait_for

# Out of 255. Ink on a card and an icon on the felt are both far above it.
STANDS_OUT = 70
INK = 255


class Picture:
    def __init__(self, png):
        self.image = Image.open(BytesIO(png)).convert("L")

    def part(self, box, left=0, top=0, right=1, bottom=1):
        """Within a box of the page, by fractions of its size."""
        x, y, width, height = (box[key] for key in ("x", "y", "width", "height"))
        edges = (x + left * width, y + top * height, x + right * width, y + bottom * height)
        return self.image.crop(tuple(map(round, edges)))

    def marks(self, box, *edges):
        """How many separate shapes stand out from the shade of that part's top left corner."""
        part = self.part(box, *edges)
        ground = part.getpixel((0, 0))
        ink = part.point(lambda shade: INK * (abs(shade - ground) > STANDS_OUT))
        count = 0
        while (first := ink.tobytes().find(INK)) >= 0:
            before = ink.histogram()[INK]
            ImageDraw.floodfill(ink, (first % ink.width, first // ink.width), 0)
            # Smoothing leaves specks at the tips of shapes.
            count += before - ink.histogram()[INK] > 12
        return count

    def face(self, box):
        """What a large card shows under its index: "portrait", or its number of pips."""
        # Only a portrait's shoulders reach the foot of the card.
        if self.marks(box, 0.08, 0.95, 0.92, 0.98):
            return "portrait"
        return self.marks(box, 0.08, 0.36, 0.92, 0.95)


def check_drawn(read, wanted):
    """Pips and icons are masks, which a browser paints some frames late and with no event."""
    with suppress(TimeoutError):
        wait_for(lambda: read() == wanted, "the drawing")
    assert read() == wanted


def proper_face(card):
    return "portrait" if card[0] in "JQK" else "A23456789T".index(card[0]) + 1
