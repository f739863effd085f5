"""Static files are collected into the data folder, so an installed package is never written to."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from typing import Any

import lightningcss
import rjsmin
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Never served: Redoc, the browsable API, and source maps.
UNUSED = ["redoc", "rest_framework", "*.js.map"]
# By folder. rjsmin misreads a template literal inside another, so a test parses all that it writes.
MINIFIERS: dict[str, Callable[[Path], str]] = {
    "tens/js/": lambda file: rjsmin.jsmin(file.read_text(encoding="utf-8")),
    # A sheet's @imports are written into it, which saves a request for each.
    "tens/css/": lambda file: lightningcss.bundle_css(str(file)),
}


class HashedModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Minifies our files, and hashes the imports between modules, so two releases never mix."""

    # Django's own switch for this would run over the admin's and Swagger's bundles too.
    patterns = (
        CompressedManifestStaticFilesStorage.patterns[0],
        (
            "tens/js/*.js",
            ((r'(?P<matched>\b(?P<word>from|import)"(?P<url>\.[^"]+)")', '%(word)s"%(url)s"'),),
        ),
    )
    # A hash climbs one level of imports with each pass.
    max_post_process_passes = 12

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        for folder, minify in MINIFIERS.items():
            for name in paths:
                if name.startswith(folder) and not options.get("dry_run"):
                    storage, path = paths[name]
                    minified = minify(Path(storage.path(path)))
                    # It may be a link to the source, which must not be written through.
                    self.delete(name)
                    Path(self.path(name)).write_text(minified, encoding="utf-8")
                    paths[name] = (self, name)
        return super().post_process(paths, **options)

    def compress_files(self, paths: Iterable[str]) -> list[tuple[str, str]]:
        """Only the hashed copies, which are those that pages name."""
        hashed = set(paths) & set(self.hashed_files.values())
        with ThreadPoolExecutor() as threads:
            return [made for each in threads.map(self._compress, hashed) for made in each]

    def _compress(self, name: str) -> list[tuple[str, str]]:
        # Brotli would add seconds to a first start if it took the admin's and Swagger's files too.
        compressor = Compressor(use_brotli=name.startswith("tens/"), quiet=True)
        made = compressor.compress(self.path(name)) if compressor.should_compress(name) else []
        return [(name, name + Path(file).suffix) for file in made]


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    with FileLock(settings.DATA_DIR / "static.lock"):
        sources = fingerprint()
        if not stamp.exists() or stamp.read_text() != sources:
            stamp.parent.mkdir(exist_ok=True)
            call_command(
                "collectstatic",
                interactive=False,
                clear=True,
                ignore_patterns=UNUSED,
                verbosity=0,
            )
            stamp.write_text(sources)


def fingerprint() -> str:
    files = sorted(
        Path(storage.path(path))
        for finder in get_finders()
        for path, storage in finder.list(UNUSED)
    )
    # This file says what is made of them.
    files.append(Path(__file__))
    facts = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return sha256(repr(facts).encode()).hexdigest()
