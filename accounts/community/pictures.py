"""Reading whatever picture an organiser has, in little memory."""

import threading
from contextlib import suppress
from io import BytesIO
from math import ceil
from typing import IO

from django.utils.translation import gettext_lazy as _
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from core.errors import Refusal
from core.formats import number

# Each keeps a reading under 200 MB. Only a plain JPEG can be read at a smaller size.
MOST_PIXELS = {"JPEG": 60_000_000, "PNG": 25_000_000, "WEBP": 10_000_000}
# A progressive JPEG is held whole, with three values to a pixel, or four if it is for print.
MOST_PROGRESSIVE_VALUES = 75_000_000
SHORTEST_SIDE, LONGEST_SIDE = 32, 20_000
# A larger picture is reduced to between this and twice this.
WORKING_SIDE = 1024
ROWS_AT_ONCE = 4
_one_at_a_time = threading.Lock()


def read(file: IO[bytes]) -> Image.Image:
    """Upright, in the screen's colours, and without its transparent edges."""
    try:
        with _one_at_a_time:
            picture = _read(file)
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
    return picture.crop(drawn)


def _read(file: IO[bytes]) -> Image.Image:
    original = Image.open(file, formats=list(MOST_PIXELS))
    _check_size(original)
    scale = WORKING_SIDE / max(original.size)
    original.draft(None, (ceil(scale * original.width), ceil(scale * original.height)))
    picture = _in_screen_colours(_reduced(original), original.info.get("icc_profile"))
    # Only this detail is passed on, since Pillow fails on others that are malformed.
    orientation = original.getexif().get(ExifTags.Base.Orientation)
    picture.getexif()[ExifTags.Base.Orientation] = orientation if orientation in range(9) else 1
    return ImageOps.exif_transpose(picture)


def _check_size(picture: Image.Image) -> None:
    width, height = picture.size
    # A phone's JPEG may have further frames, and is then called MPO.
    most = MOST_PIXELS.get(picture.format or "", MOST_PIXELS["JPEG"])
    if picture.info.get("progressive"):
        most = min(most, MOST_PROGRESSIVE_VALUES // len(picture.getbands()))
    size = {"width": number(width), "height": number(height)}
    if width * height > most:
        too_large = _(
            "That picture is %(width)s by %(height)s pixels. Save it with %(millions)d million"
            " pixels at most."
        )
        raise Refusal(too_large, millions=most // 1_000_000, **size)
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in picture.size):
        misfit = _(
            "That picture is %(width)s by %(height)s pixels. Each side needs %(least)d to %(most)s."
        )
        raise Refusal(misfit, least=SHORTEST_SIDE, most=number(LONGEST_SIDE), **size)


def _reduced(picture: Image.Image) -> Image.Image:
    """A band at a time, since converting and reducing would each copy the whole."""
    factor = max(1, max(picture.size) // WORKING_SIDE)
    mode = "CMYK" if picture.mode == "CMYK" else "RGBA"
    small = Image.new(mode, (ceil(picture.width / factor), ceil(picture.height / factor)))
    for top in range(0, small.height, ROWS_AT_ONCE):
        bottom = min((top + ROWS_AT_ONCE) * factor, picture.height)
        band = picture.crop((0, top * factor, picture.width, bottom))
        if band.mode.startswith("I"):
            # Converting 16-bit grey would clip it to white.
            band = band.convert("I").point(lambda level: level / 256)
        small.paste(band.convert(mode).reduce(factor), (0, top))
    return small


def _in_screen_colours(picture: Image.Image, profile: bytes | None) -> Image.Image:
    # As in a browser, a profile that is damaged, or for another kind of picture, is passed over.
    with suppress(ImageCms.PyCMSError):
        if profile:
            mode, screen = (
                "RGB" if picture.mode == "CMYK" else "RGBA",
                ImageCms.createProfile("sRGB"),
            )
            picture = (
                ImageCms.profileToProfile(picture, BytesIO(profile), screen, outputMode=mode)
                or picture
            )
    return picture.convert("RGBA")
