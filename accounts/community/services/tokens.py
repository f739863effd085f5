"""Read-only API tokens."""

import secrets
from contextlib import suppress
from datetime import datetime

from django.db import DatabaseError, transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.community.models import Token
from accounts.community.selectors import digest_of
from accounts.models import Player
from core.errors import Refusal

MOST_TOKENS = 10


@transaction.atomic
def make(player: Player, name: str, now: datetime) -> tuple[Token, str]:
    """The second value is the token itself, which cannot be had again."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player.tokens.filter(name=name).exists():
        raise Refusal(
            _("You already have a token of that name. Revoke it, or choose another name.")
        )
    if player.tokens.count() >= MOST_TOKENS:
        raise Refusal(
            ngettext_lazy(
                "You have %(most)d token already. Revoke one first.",
                "You have %(most)d tokens already. Revoke one first.",
                "most",
            ),
            most=MOST_TOKENS,
        )
    text = f"tens_{secrets.token_hex(24)}"
    return player.tokens.create(name=name, digest=digest_of(text), made_at=now), text


def revoke(player: Player, token_id: int) -> None:
    player.tokens.filter(pk=token_id).delete()


def note_use(token: Token, now: datetime) -> None:
    """One write a day, and a read goes on even if the database takes no writes."""
    if token.used_on != now.date():
        with suppress(DatabaseError):
            Token.objects.filter(pk=token.pk).update(used_on=now.date())
