"""The code on a hosted room's screen."""

import secrets
import unicodedata

# No two of them look or sound alike. Eight make 25 billion codes.
ALPHABET = "0123456789ACFHKMRWXY"
LENGTH = 8
# What people take them for, in Latin, Cyrillic and Greek letters.
MISREAD = str.maketrans("OILZSGBОАСНКМХУΟΑΗΚΜΧΥ", "01125680ACHKMXY0AHKMXY")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def as_stored(typed: str) -> str:
    """Case, spaces, punctuation and the script of the digits do not matter."""
    signs = (sign for sign in unicodedata.normalize("NFKC", typed).upper() if sign.isalnum())
    return "".join(str(unicodedata.decimal(sign, sign)) for sign in signs).translate(MISREAD)


def as_shown(code: str) -> str:
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"
