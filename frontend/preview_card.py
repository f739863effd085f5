"""The picture that a shared link unfolds into."""

from functools import cache, lru_cache
from io import BytesIO

from django.contrib.humanize.templatetags.humanize import ordinal
from PIL import Image, ImageDraw, ImageFont

from accounts.community import palette
from accounts.community.models import USUAL_NAME, LogoImage
from frontend import branding
from frontend.release import STATIC
from leaderboards import sharing
from leaderboards.selectors.results import Result

SIZE = (1200, 630)
FELT, SHADE, CREAM, GOLD = "#155745", "#0d382c", "#fffdf7", "#f4c55a"
RED, BACK = "#bd2a22", "#b5432f"
COLOURS = {"quick": "#6fd39f", "even": GOLD, "slow": "#ee8a4f"}
MARGIN, TEXT_WIDTH, SQUARE, STEP = 76, 690, 74, 88
# Pillow's shapes have jagged edges, so they are drawn this many times too large and reduced.
FINE = 3


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(STATIC / "tens/fonts/fraunces.woff2", size)


def _fitted_font(text: str, size: int) -> ImageFont.FreeTypeFont:
    """The largest, up to that size, in which the text stops short of the cards."""
    while _font(size).getlength(text) > TEXT_WIDTH:
        size -= 2
    return _font(size)


@cache
def _square(side: int = SQUARE) -> Image.Image:
    mask = Image.new("L", (side * FINE, side * FINE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 15 * FINE, 255)
    return mask.reduce(FINE)


def _card(angle: int, *, face_up: bool) -> Image.Image:
    width, height = 180 * FINE, 256 * FINE
    card = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((0, 0, width, height), 18 * FINE, CREAM if face_up else BACK)

    def diamond(middle: float, colour: str) -> None:
        corners = [(0, -0.17), (0.19, 0), (0, 0.17), (-0.19, 0)]
        pen.polygon([((0.5 + x) * width, (middle + y) * height) for x, y in corners], colour)

    if face_up:
        pen.text((width / 2, height * 0.46), "10", RED, _font(116 * FINE), anchor="ms")
        diamond(0.73, RED)
    else:
        rim = 13 * FINE
        pen.rounded_rectangle((rim, rim, width - rim, height - rim), 9 * FINE, None, GOLD, 3 * FINE)
        diamond(0.5, GOLD)
    return card.rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(FINE)


@lru_cache(maxsize=1)
def _table(name: str, accent: str, logo_digest: str) -> Image.Image:
    felt, shade = palette.shades(accent)["--felt"] if accent else (FELT, SHADE)
    image = Image.new("RGB", SIZE, felt)
    if logo := logo_digest and LogoImage.objects.filter(pk="icon-192").first():
        image.paste(CREAM, (850, 130), _square(274))
        icon = Image.open(BytesIO(logo.png))
        image.paste(icon, (891, 171), icon)
    else:
        back, ten = _card(12, face_up=False), _card(-9, face_up=True)
        image.paste(back, (815, 112), back)
        image.paste(ten, (925, 150), ten)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 540, *SIZE), shade)
    name = name if _is_in_the_font(name) else USUAL_NAME
    pen.text((MARGIN, 596), name, CREAM, _fitted_font(name, 36), anchor="ls")
    if name == USUAL_NAME:
        motto = "One solitaire deal a day, the same for everyone"
        pen.text((SIZE[0] - MARGIN, 596), motto, "#d3e6dc", _font(28), anchor="rs")
    return image


def _is_in_the_font(text: str) -> bool:
    missing = bytes(_font(36).getmask("\uffff"))
    return all(letter == " " or bytes(_font(36).getmask(letter)) != missing for letter in text)


def preview_png(result: Result) -> bytes:
    """The player's name is left to the page's title, since no one font has every script."""
    site = branding.site()
    image = _table(site.name, site.accent, site.logo_digest).copy()
    pen = ImageDraw.Draw(image)

    def write(text: str, baseline: int, colour: str, size: int) -> None:
        pen.text((MARGIN, baseline), text, colour, _fitted_font(text, size), anchor="ls")

    write(sharing.heading(result), 120, GOLD, 42)
    write(sharing.outcome(result), 250, CREAM, 110)
    for place, stretch in enumerate(result.strip):
        colour = COLOURS.get(stretch) or image.getpixel((0, SIZE[1] - 1))
        image.paste(colour or SHADE, (MARGIN + place * STEP, 302), _square())
    if result.entry.listed:
        write(f"{ordinal(result.rank)} of {result.count:,}", 462, CREAM, 44)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
