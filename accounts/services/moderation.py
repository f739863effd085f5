"""What staff do to accounts."""

from django.db import transaction

from accounts import names, signals
from accounts.errors import Refusal
from accounts.models import Player, WithdrawnName
from accounts.services import audit, players


@transaction.atomic
def set_banned(actor: Player, player: Player, reason: str, *, banned: bool) -> None:
    _require_authority(actor, player)
    Player.objects.filter(pk=player.pk).update(is_active=not banned)
    # So that lifting the ban does not bring the old logins back.
    players.end_logins(player)
    signals.ban_changed.send(Player, player=player)
    audit.record(actor, "Banned" if banned else "Unbanned", "Account", reason, player)


@transaction.atomic
def rename(actor: Player, player: Player, reason: str, name: str) -> None:
    _require_authority(actor, player)
    old = str(player)
    # In this order, so that a moderator can give a withdrawn name back.
    WithdrawnName.objects.filter(key__in=names.keys(name).values()).delete()
    players.rename(player, name)
    withdrawn = set(names.keys(old).values()) - set(names.keys(name).values())
    WithdrawnName.objects.bulk_create(map(WithdrawnName, withdrawn), ignore_conflicts=True)
    audit.record(actor, "Renamed", "Account", f"{reason} (was {old})", player)


def _require_authority(actor: Player, player: Player) -> None:
    if actor == player:
        raise Refusal("You cannot moderate your own account.")
    if player.is_staff and not actor.is_superuser:
        raise Refusal("Only a superuser may moderate a member of staff.")
