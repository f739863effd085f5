"""How large a request's body may be."""

from django.conf import settings

from accounts.community import logos

LOGO_PATH = "/admin/community/site/1/do/logo/"
# The form's other fields, and its boundaries.
AROUND_A_FILE = 64 * 1024


def is_upload(path: str) -> bool:
    return path == LOGO_PATH


def most_bytes(path: str) -> int:
    if is_upload(path):
        return logos.MOST_BYTES + AROUND_A_FILE
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def too_large(path: str) -> str:
    if is_upload(path):
        return f"That file is too large. {logos.LIMITS}"
    return f"A request's body may be {most_bytes(path) // 1024} KB at most."
