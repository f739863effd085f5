"""From whatever picture an organiser has to the square PNGs that the site serves."""

from io import BytesIO
from typing import IO

from django.utils.translation import gettext_lazy as _
from PIL import Image, ImageOps, UnidentifiedImageError

from core.errors import Refusal

MOST_BYTES = 15 * 1024 * 1024
MOST_PIXELS = 60_000_000
SHORTEST_SIDE = 32
FORMATS = ("PNG", "JPEG", "WEBP")
LARGEST = 512
# A phone may crop an app's icon to a circle, and shows black behind what is transparent.
MASKABLE_SIDE, MASKABLE_GROUND = 290, "#f6f1e7"
LIMITS = _("A logo is a PNG, JPEG or WebP picture of at most 15 MB.")


def icons_from(file: IO[bytes]) -> dict[str, bytes]:
    """By name. Nothing of the file but its pixels is kept, so no place or camera."""
    picture = _read(file)
    return {
        "icon-96": _png(_square(picture, 96)),
        "icon-192": _png(_square(picture, 192)),
        "icon-512": _png(_square(picture, LARGEST)),
        "icon-maskable": _png(_square(picture, LARGEST, MASKABLE_SIDE, MASKABLE_GROUND)),
    }


def _read(file: IO[bytes]) -> Image.Image:
    try:
        picture: Image.Image = Image.open(file, formats=FORMATS)
        _check_size(*picture.size)
        picture.draft(None, (2 * LARGEST, 2 * LARGEST))
        picture = ImageOps.exif_transpose(picture)
        if picture.mode.startswith("I"):
            # Converting 16-bit grey would clip it to white.
            picture = picture.convert("I").point(lambda level: level / 256)
        picture = picture.convert("RGBA")
    except UnidentifiedImageError:
        raise Refusal(
            _("That file is not in a format that can be used. Save it as PNG or JPEG.")
        ) from None
    except Image.DecompressionBombError:
        raise Refusal(_("That picture has too many pixels. Save it smaller.")) from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal(_("That picture is damaged or incomplete. Save it again.")) from None
    if (drawn := picture.getbbox()) is None:
        raise Refusal(_("That picture is wholly transparent."))
    picture = picture.crop(drawn)
    picture.thumbnail((LARGEST, LARGEST))
    return picture


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Refusal(
            _("That picture is %(width)s by %(height)s pixels. Save it smaller."),
            width=f"{width:,}",
            height=f"{height:,}",
        )
    if min(width, height) < SHORTEST_SIDE:
        raise Refusal(
            _("That picture is %(width)d by %(height)d pixels. Each side needs %(least)d or more."),
            width=width,
            height=height,
            least=SHORTEST_SIDE,
        )


def _square(picture: Image.Image, side: int, room: int = 0, ground: str = "#0000") -> Image.Image:
    scale = (room or side) / max(picture.size)
    width, height = (max(1, round(scale * length)) for length in picture.size)
    square = Image.new("RGBA", (side, side), ground)
    corner = ((side - width) // 2, (side - height) // 2)
    square.alpha_composite(picture.resize((width, height), Image.Resampling.LANCZOS), corner)
    return square


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
