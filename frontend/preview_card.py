"""The picture that a shared link unfolds into."""

from functools import cache
from io import BytesIO

from django.contrib.humanize.templatetags.humanize import ordinal
from PIL import Image, ImageDraw, ImageFont

from frontend.release import STATIC
from leaderboards import sharing
from leaderboards.selectors.results import Result

SIZE = (1200, 630)
FELT, CREAM, GOLD = "#155745", "#fffdf7", "#f4c55a"
COLOURS = {"quick": "#6fd39f", "even": GOLD, "slow": "#ee8a4f", "unreached": "#0d382c"}
MARGIN, SQUARE, STEP = 90, 76, 92


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(STATIC / "tens/fonts/fraunces.woff2", size)


def preview_png(result: Result) -> bytes:
    """The player's name is left to the page's title, since no one font has every script."""
    image = Image.new("RGB", SIZE, FELT)
    with Image.open(STATIC / "tens/icon-192.png") as icon:
        image.paste(icon, (SIZE[0] - 250, 36), icon.convert("RGBA"))
    pen = ImageDraw.Draw(image)
    pen.text((MARGIN, 105), sharing.heading(result), GOLD, _font(44))
    pen.text((MARGIN, 205), sharing.outcome(result), CREAM, _font(116))
    for place, stretch in enumerate(result.strip):
        left = MARGIN + place * STEP
        pen.rounded_rectangle((left, 380, left + SQUARE, 380 + SQUARE), 14, COLOURS[stretch])
    if result.entry.listed:
        pen.text((MARGIN, 500), f"{ordinal(result.rank)} of {result.count:,}", CREAM, _font(44))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
