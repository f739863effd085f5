"""Which names the site answers to, and which of them lead on to its public one."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port

# Nobody can register a name under these.
PRIVATE_ENDINGS = (
    ".localhost",
    ".local",
    ".localdomain",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
)


def is_known(request: HttpRequest) -> bool:
    try:
        name, _ = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    # A page on the internet could point its own name at this machine, and so read the site.
    return not settings.ON_A_LAN or _is_no_public_name(name)


def is_page_at_a_second_name(request: HttpRequest) -> bool:
    """Each name has its own cookies, so there a guest would be somebody else."""
    if request.method != "GET" or "text/html" not in request.headers.get("Accept", ""):
        return False
    typed = request.headers.get("X-Forwarded-Host", request.get_host()).partition(",")[0].strip()
    name, port = split_domain_port(typed)
    public_name, public_port = split_domain_port(urlsplit(settings.PUBLIC_URL).netloc)
    # A proxy may give its own name for this server, such as web:8000. That would loop for ever.
    is_a_proxys = (
        port != public_port
        or name in ("localhost", "127.0.0.1", "[::1]")
        or (_is_no_public_name(name) and not port)
    )
    return name != public_name and not is_a_proxys


def _is_no_public_name(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return "." not in name or name.endswith(PRIVATE_ENDINGS)
    return True
