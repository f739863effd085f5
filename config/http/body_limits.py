"""How large a request's body may be."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.routes import Upload, match_for, needs_of

# The form's other fields, and its boundaries.
AROUND_A_FILE = 64 * 1024


def limit_with(upload: Upload | None) -> int:
    if upload:
        return upload.most_bytes + AROUND_A_FILE
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def fault_in(request: HttpRequest) -> str | None:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if not length.isdecimal() or int(length) <= limit_with(None):
        return None
    upload = needs_of(match_for(request.path_info)).upload
    if int(length) <= limit_with(upload):
        return None
    if upload:
        return _("That file is too large. %(limits)s") % {"limits": upload.limits}
    return _("A request's body may be %(size)d KB at most.") % {"size": limit_with(None) // 1024}
