"""Our scripts and style sheets are served without their comments and indentation."""

import re
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.storage import ManifestStaticFilesStorage

OURS = ("tens/js/", "tens/css/")
# Block comments, and lines that hold only a comment. A // after code stays: it could be in a URL.
COMMENT = re.compile(r"^ *//[^\n]*|/\*\*?\s.*?\*/", re.MULTILINE | re.DOTALL)
INDENTATION = re.compile(r"^ +", re.MULTILINE)


def slimmed(source: str) -> str:
    """Every line keeps its number, so that a browser's error names the line in the source."""
    return INDENTATION.sub("", COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source))


class SlimmingStorage(ManifestStaticFilesStorage):
    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        ours = [] if options.get("dry_run") else [name for name in paths if name.startswith(OURS)]
        for name in ours:
            storage, path = paths[name]
            source = Path(storage.path(path)).read_text(encoding="utf-8")
            collected = Path(self.path(name))
            # It may be a link to the source, which must not be written through.
            collected.unlink(missing_ok=True)
            collected.write_text(slimmed(source), encoding="utf-8")
        return super().post_process(paths | {n: (self, n) for n in ours}, *args, **options)
