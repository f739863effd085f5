"""The picture that a shared link unfolds into."""

from functools import cache, lru_cache
from io import BytesIO

from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from accounts.community import palette
from accounts.community.models import USUAL_NAME, LogoImage
from core.formats import number, ordinal
from frontend import branding
from frontend.lettering import FRAUNCES, Line, font
from leaderboards import sharing
from leaderboards.selectors.results import Result

SIZE = (1200, 630)
FELT, SHADE, CREAM, GOLD = "#155745", "#0d382c", "#fffdf7", "#f4c55a"
RED, BACK = "#bd2a22", "#b5432f"
COLOURS = {"quick": "#6fd39f", "even": GOLD, "slow": "#ee8a4f"}
MARGIN, TEXT_WIDTH, MOTTO_WIDTH, SQUARE, STEP = 76, 690, 880, 74, 88
# Pillow's shapes have jagged edges, so they are drawn this many times too large and reduced.
FINE = 3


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
        pen.text((width / 2, height * 0.46), "10", RED, font(FRAUNCES, 116 * FINE), anchor="ms")
        diamond(0.73, RED)
    else:
        rim = 13 * FINE
        pen.rounded_rectangle((rim, rim, width - rim, height - rim), 9 * FINE, None, GOLD, 3 * FINE)
        diamond(0.5, GOLD)
    return card.rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(FINE)


def _left(start: int, width: int) -> int:
    """Of something that far from the side at which lines begin."""
    return SIZE[0] - start - width if get_language_bidi() else start


def _message(text: str) -> Line:
    return Line(text, get_language(), "R" if get_language_bidi() else "L")


def _write(
    image: Image.Image, line: Line, baseline: int, colour: str, size: int, room: int = TEXT_WIDTH
) -> None:
    at = _left(MARGIN, 0), baseline
    line.draw(ImageDraw.Draw(image), at, colour, size, room, ends_there=get_language_bidi())


@lru_cache(maxsize=4)
def _table(name: str, accent: str, logo_digest: str, language: str) -> Image.Image:
    felt, shade = palette.shades(accent)["--felt"] if accent else (FELT, SHADE)
    image = Image.new("RGB", SIZE, felt)
    if logo := logo_digest and LogoImage.objects.filter(pk="icon-192").first():
        image.paste(CREAM, (_left(850, 274), 130), _square(274))
        icon = Image.open(BytesIO(logo.png))
        image.paste(icon, (_left(891, 192), 171), icon)
    else:
        back, ten = _card(12, face_up=False), _card(-9, face_up=True)
        left = _left(815, 110 + ten.width)
        image.paste(back, (left, 112), back)
        image.paste(ten, (left + 110, 150), ten)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 540, *SIZE), shade)
    name = name if Line(name, language).is_whole else USUAL_NAME
    _write(image, Line(name, language), 596, CREAM, 36)
    if name == USUAL_NAME:
        motto = _message(_("One solitaire deal a day, the same for everyone"))
        at = SIZE[0] - _left(MARGIN, 0), 596
        motto.draw(pen, at, "#d3e6dc", 28, MOTTO_WIDTH, ends_there=not get_language_bidi())
    return image


def preview_png(result: Result) -> bytes:
    """A name with a letter that no font here has is left to the page's title."""
    site, language = branding.site(), get_language()
    image = _table(site.name, site.accent, site.logo_digest, language).copy()
    if (name := Line(result.entry.player.username or "", language)).is_whole:
        _write(image, name, 88, CREAM, 42)
    _write(image, _message(sharing.heading(result)), 146, GOLD, 38)
    _write(image, _message(sharing.outcome(result)), 266, CREAM, 104)
    for place, stretch in enumerate(result.strip):
        colour = COLOURS.get(stretch) or image.getpixel((0, SIZE[1] - 1))
        image.paste(colour or SHADE, (_left(MARGIN + place * STEP, SQUARE), 326), _square())
    if result.entry.listed:
        standing = {"place": ordinal(result.rank), "total": number(result.count)}
        # Translators: a place among so many players, as "3rd of 120".
        _write(image, _message(_("%(place)s of %(total)s") % standing), 478, CREAM, 44)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
