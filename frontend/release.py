"""What makes up this release of the pages, for preloading and for the service worker."""

import posixpath
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static

from games.engine.variants import VARIANTS

HERE = Path(__file__).parent
STATIC = HERE / "static"
IMPORT = re.compile(r'(?:from|import) "(\.[^"]+)";')
OFFLINE_TYPES = (".css", ".js", ".svg", ".woff2")


@cache
def version() -> str:
    digest = sha256(repr([VARIANTS, settings.COOKIE_PREFIX]).encode())
    catalogues = [file for folder in settings.LOCALE_PATHS for file in folder.rglob("*.mo")]
    for file in sorted([*STATIC.rglob("*.*"), *(HERE / "templates").rglob("*.html"), *catalogues]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def offline_files(*, in_english: bool) -> list[str]:
    files = sorted(file for file in STATIC.rglob("*") if file.suffix in OFFLINE_TYPES)
    files = [file for file in files if not (in_english and "languages" in file.name)]
    return [static(file.relative_to(STATIC).as_posix()) for file in files]


@cache
def imports_of(module: str) -> frozenset[str]:
    """Every module that this one needs, however indirectly."""
    folder = posixpath.dirname(module)
    source = (STATIC / module).read_text(encoding="utf-8")
    direct = {posixpath.normpath(f"{folder}/{path}") for path in IMPORT.findall(source)}
    return frozenset(direct).union(*map(imports_of, direct))
