"""From an organiser's one colour to shades that keep the pages' contrast."""

import colorsys

from PIL import ImageColor

Colour = tuple[float, float, float]

# The relative luminance of the usual green shades. A shade that is no lighter than the dark ones,
# or no darker than the light one, has all of their contrast with the text and paper around it.
ACCENT_ON_LIGHT, ACCENT_ON_DARK = 0.075, 0.535
FELT, FELT_LIT = 0.074, 0.125
DARK_FELT, DARK_FELT_LIT = 0.033, 0.057
FELT_SATURATION = 0.42


def parse(text: str) -> str:
    """As #rrggbb. Raises ValueError if it is no colour."""
    typed = "".join(text.split())
    is_bare_hex = len(typed) in (3, 6) and all(digit in "0123456789abcdefABCDEF" for digit in typed)
    red, green, blue, *_ = ImageColor.getrgb(f"#{typed}" if is_bare_hex else typed)
    if not all(0 <= part <= 255 for part in (red, green, blue)):
        raise ValueError(text)
    return f"#{red:02x}{green:02x}{blue:02x}"


def shades(accent: str) -> dict[str, tuple[str, str]]:
    """By CSS property, for the light theme and the dark."""
    cloth = _muted(accent)
    return {
        "--site-accent": (_shade(accent, 0, ACCENT_ON_LIGHT), _shade(accent, ACCENT_ON_DARK, 1)),
        "--felt": (_shade(cloth, DARK_FELT, FELT), _shade(cloth, DARK_FELT, DARK_FELT)),
        "--felt-lit": (
            _shade(cloth, DARK_FELT_LIT, FELT_LIT),
            _shade(cloth, DARK_FELT_LIT, DARK_FELT_LIT),
        ),
    }


def luminance(colour: str) -> float:
    """WCAG's relative luminance."""
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _parts(colour)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def _muted(colour: str) -> str:
    """A whole table of a brand's full colour would glare."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_parts(colour))
    return _text(colorsys.hls_to_rgb(hue, lightness, min(saturation, FELT_SATURATION)))


def _shade(colour: str, lowest: float, highest: float) -> str:
    """The same hue, made only as much lighter or darker as it takes to be in the range."""
    if lowest <= luminance(colour) <= highest:
        return colour
    hue, _, saturation = colorsys.rgb_to_hls(*_parts(colour))
    ramp = [_text(colorsys.hls_to_rgb(hue, step / 255, saturation)) for step in range(256)]
    wanted = lowest if luminance(colour) < lowest else highest
    return min(ramp, key=lambda shade: abs(luminance(shade) - wanted))


def _parts(colour: str) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


def _text(colour: Colour) -> str:
    return "#" + bytes(round(255 * part) for part in colour).hex()
