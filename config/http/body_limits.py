"""How large a request's body may be."""

from django.conf import settings

from core.routes import Upload, match_for, needs_of

# The form's other fields, and its boundaries.
AROUND_A_FILE = 64 * 1024


def limit_with(upload: Upload | None) -> int:
    if upload:
        return upload.most_bytes + AROUND_A_FILE
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def most_bytes(path: str) -> int:
    return limit_with(needs_of(match_for(path)).upload)


def too_large(path: str) -> str:
    if upload := needs_of(match_for(path)).upload:
        return f"That file is too large. {upload.limits}"
    return f"A request's body may be {most_bytes(path) // 1024} KB at most."
