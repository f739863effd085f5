"""Our scripts are served without their comments, which are a tenth of a first load."""

import re
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.storage import ManifestStaticFilesStorage

# JSDoc, and lines that hold only a comment. A comment after code stays: it could be part of a URL.
COMMENT = re.compile(r"^ *//[^\n]*|/\*\*\s.*?\*/", re.MULTILINE | re.DOTALL)


def without_comments(source: str) -> str:
    """Every line keeps its number, so that a browser's error names the line in the source."""
    return COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)


class CommentlessScriptsStorage(ManifestStaticFilesStorage):
    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        scripts = [] if options.get("dry_run") else [n for n in paths if n.startswith("tens/js/")]
        for name in scripts:
            storage, path = paths[name]
            source = Path(storage.path(path)).read_text(encoding="utf-8")
            collected = Path(self.path(name))
            # It may be a link to the source, which must not be written through.
            collected.unlink(missing_ok=True)
            collected.write_text(without_comments(source), encoding="utf-8")
        return super().post_process(paths | {n: (self, n) for n in scripts}, *args, **options)
