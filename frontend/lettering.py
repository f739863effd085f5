"""One line of text on a picture, in any of the scripts that card_fonts/ holds.

Pillow shapes text only where the system has FriBiDi, and never falls back on another font.
"""

from functools import lru_cache
from itertools import groupby
from pathlib import Path

from arabic_reshaper import reshape
from bidi.algorithm import get_display
from PIL import ImageDraw, ImageFont

from accounts.names import INVISIBLE
from frontend.release import STATIC

# The pages' own, which has only the letters of English.
FRAUNCES = STATIC / "tens/fonts/fraunces.woff2"
LATIN, ARABIC, JAPANESE, CHINESE = (
    Path(__file__).parent / "card_fonts" / name
    for name in ("latin.ttf", "arabic.ttf", "japanese.otf", "chinese.otf")
)
# The two languages draw some of the same characters differently.
FIRST_CHOICE = {"ja": JAPANESE, "zh-hans": CHINESE}


@lru_cache(maxsize=48)
def font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    # FriBiDi, where there is one, would reverse Arabic a second time.
    layout = None if file == FRAUNCES else ImageFont.Layout.BASIC
    return ImageFont.truetype(file, size, layout_engine=layout)


@lru_cache(maxsize=4096)
def _has(file: Path, letter: str) -> bool:
    drawn, missing = (bytes(font(file, 24).getmask(each)) for each in (letter, "\uffff"))
    return letter == " " or drawn != missing


def _fonts_for(text: str, language: str) -> list[Path]:
    """A font that has the whole line goes first, so that a name is not set in a mixture."""
    if language == "en" and all(_has(FRAUNCES, letter) for letter in text):
        return [FRAUNCES]
    fonts = [FIRST_CHOICE.get(language, LATIN), LATIN, ARABIC, JAPANESE, CHINESE]
    return sorted(fonts, key=lambda file: not all(_has(file, letter) for letter in text))


class Line:
    def __init__(self, text: str, language: str, direction: str | None = None) -> None:
        """`direction` is L or R. Without one, the first letter decides, as suits a name."""
        # The spaces of French and of numbers are not in every font.
        shaped = " ".join(INVISIBLE.sub("", reshape(text)).split())
        fonts = _fonts_for(shaped, language)

        def font_for(letter: str) -> Path | None:
            return next((file for file in fonts if _has(file, letter)), None)

        drawable = "".join(filter(font_for, shaped))
        self.is_whole = drawable == shaped
        # From left to right.
        self.letters = str(get_display(drawable, base_dir=direction))
        self._runs = [(file, "".join(run)) for file, run in groupby(self.letters, font_for) if file]

    def _width(self, size: int) -> float:
        return sum(font(file, size).getlength(run) for file, run in self._runs)

    def draw(
        self,
        pen: ImageDraw.ImageDraw,
        at: tuple[float, float],
        colour: str,
        size: int,
        room: int,
        *,
        ends_there: bool,
    ) -> None:
        """On that baseline, and smaller than `size` if it would be wider than `room`."""
        while self._width(size) > room:
            size = min(size - 1, int(size * room / self._width(size)))
        x = at[0] - self._width(size) * ends_there
        for file, run in self._runs:
            pen.text((x, at[1]), run, colour, font(file, size), anchor="ls")
            x += font(file, size).getlength(run)
