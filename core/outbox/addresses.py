"""One spelling for an e-mail address. Browsers send a domain such as müller.example either way."""

from contextlib import suppress
from email.utils import getaddresses

import idna


def readable_domain(domain: str) -> str:
    with suppress(UnicodeError):
        return idna.decode(domain, uts46=True)
    return domain.lower()


def mailable(address: str) -> str:
    """Without any name before it, and with its domain in ASCII. Raises ValueError."""
    [(_, bare)] = getaddresses([address])
    mailbox, _, domain = bare.rpartition("@")
    if not mailbox or not address.isprintable():
        raise ValueError("That is not an e-mail address.")
    return f"{mailbox}@{domain if domain.isascii() else idna.encode(domain, uts46=True).decode()}"


def spellings(address: str) -> list[str]:
    """As it may have been stored. The first is the same for every spelling of one address."""
    mailbox, _, domain = address.lower().rpartition("@")
    readable = f"{mailbox}@{readable_domain(domain)}"
    with suppress(ValueError):
        return [readable, mailable(readable)]
    return [readable]
