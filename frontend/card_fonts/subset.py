"""Makes the fonts in this folder from Debian's fonts-noto-core and fonts-noto-cjk.

uv run --no-project --with fonttools frontend/card_fonts/subset.py
"""

import subprocess
import sys
from contextlib import suppress
from itertools import product
from pathlib import Path

NOTO = Path("/usr/share/fonts/truetype/noto")
CJK = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc")
LATIN_GREEK_CYRILLIC = "20-52F,1E00-1FFF,2010-2044,20AC,2116,2212"
ARABIC = "20,600-6FF,750-77F,FB50-FBFF,FDF2,FE70-FEFC"
BESIDE_CJK = "20-7E,B7,2010-2026,3000-30FF,FF01-FF5E"


def written_by(codec: str, first_bytes: range) -> set[str]:
    """The characters in those rows of a national standard, which lists the ones in daily use."""
    found = set()
    for pair in product(first_bytes, range(0x40, 0xFF)):
        with suppress(UnicodeDecodeError):
            found.add(bytes(pair).decode(codec))
    return found


def subset(name: str, source: Path, ranges: str, more: set[str], face: int = 0) -> None:
    # Pillow's basic layout uses no OpenType features, and large text needs no hints.
    options = ["--layout-features=", "--no-hinting", f"--font-number={face}"]
    kept = [f"--unicodes={ranges}", f"--text={' '.join(sorted(more))}"]
    output = f"--output-file={Path(__file__).with_name(name)}"
    command = [sys.executable, "-m", "fontTools.subset", str(source), *options, *kept, output]
    subprocess.run(command, check=True)


if __name__ == "__main__":
    japanese = written_by("euc_jp", range(0xB0, 0xF5)) | set("髙﨑")
    simplified = written_by("gb2312", range(0xB0, 0xF8))
    traditional = written_by("big5", range(0xA4, 0xC7)) - japanese
    hangul = written_by("euc_kr", range(0xB0, 0xC9))
    subset("latin.ttf", NOTO / "NotoSerif-Bold.ttf", LATIN_GREEK_CYRILLIC, set())
    subset("arabic.ttf", NOTO / "NotoNaskhArabic-Bold.ttf", ARABIC, set())
    subset("japanese.otf", CJK, BESIDE_CJK, japanese)
    subset("chinese.otf", CJK, BESIDE_CJK, simplified | traditional | hangul, face=2)
