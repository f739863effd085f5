"""From an organiser's picture to the PNGs that the site serves, legible in both themes."""

from hashlib import sha256
from io import BytesIO
from typing import IO

from django.utils.translation import gettext_lazy as _
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageOps, ImageStat

from accounts.community import pictures

MOST_BYTES = 15 * 1024 * 1024
LIMITS = _("A logo is a PNG, JPEG or WebP picture of at most 15 MB.")
LARGEST = 512
# A phone may crop an app's icon to a circle, and shows black behind what is transparent.
MASKABLE_SIDE = 290
# The two themes' paper, and a ground for a logo that has both black and white in it.
LIGHT, DARK, GREY = "#f6f1e7", "#0f1715", "#808080"
# In levels of grey, of 255.
VISIBLE_DIFFERENCE = 56
# A logo that is so many times as wide as it is high also gets a picture of its own shape.
WIDE, WIDE_ROOM = 1.6, (480, 72)


def icons_from(file: IO[bytes]) -> dict[str, bytes]:
    """By name. Nothing of the file but its pixels is kept, so no place or camera."""
    logo = pictures.read(file)
    logo.thumbnail((LARGEST, LARGEST))
    ground = _ground_for(logo)
    legible = _on_a_plate(logo, ground) if ground else logo
    icons = {f"icon-{side}": _square(legible, side) for side in (96, 192, LARGEST)}
    icons["icon-maskable"] = _square(logo, LARGEST, MASKABLE_SIDE, ground or LIGHT)
    if logo.width >= WIDE * logo.height:
        icons["wide"] = _fitted(legible, *WIDE_ROOM)
    return {name: _png(icon) for name, icon in icons.items()}


def _ground_for(logo: Image.Image) -> str | None:
    """None if it can be seen on either paper."""
    alpha = logo.getchannel("A")
    half = max(alpha.tobytes()) / 2
    inked = alpha.point(lambda level: 255 if level > half else 0)
    if ImageStat.Stat(inked).mean[0] > 250:
        # It has a ground of its own, which may match the paper so long as something shows.
        judged, enough = inked, 0.02
    else:
        inside = ImageOps.expand(inked, 1).filter(ImageFilter.MinFilter(3))
        outline = ImageChops.subtract(inked, ImageOps.crop(inside, 1))
        judged, enough = outline, 0.9
    levels = logo.convert("L").histogram(judged)
    shown = {ground: _share_visible(levels, ground) for ground in (LIGHT, DARK, GREY)}
    if min(shown[LIGHT], shown[DARK]) >= enough:
        return None
    return max(shown, key=lambda ground: min(shown[ground], enough))


def _share_visible(histogram: list[int], ground: str) -> float:
    grey = ImageColor.getcolor(ground, "L")
    assert isinstance(grey, int)
    apart = (n for level, n in enumerate(histogram) if abs(level - grey) >= VISIBLE_DIFFERENCE)
    return sum(apart) / sum(histogram)


def _on_a_plate(logo: Image.Image, colour: str) -> Image.Image:
    rim = max(2, min(logo.size) // 7)
    plate = Image.new("RGBA", (logo.width + 2 * rim, logo.height + 2 * rim))
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, *plate.size), 1.5 * rim, colour)
    plate.alpha_composite(logo, (rim, rim))
    return plate


def _fitted(picture: Image.Image, width: int, height: int) -> Image.Image:
    scale = min(width / picture.width, height / picture.height)
    size = (max(1, round(scale * picture.width)), max(1, round(scale * picture.height)))
    return picture.resize(size, Image.Resampling.LANCZOS)


def _square(picture: Image.Image, side: int, room: int = 0, ground: str = "#0000") -> Image.Image:
    fitted = _fitted(picture, room or side, room or side)
    square = Image.new("RGBA", (side, side), ground)
    square.alpha_composite(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))
    return square


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.info.clear()
    picture.save(file, "PNG")
    return file.getvalue()


def digest_of(icons: dict[str, bytes]) -> str:
    return sha256(b"".join(icons.values())).hexdigest()[:12] if icons else ""
