from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts import handlers, names
from accounts.models import AuditRecord, Player, WithdrawnName
from core import prepared_sql

READ_GUEST = f"""
    SELECT {prepared_sql.columns(Player, "p")} FROM accounts_player p
    WHERE p.guest_key = %s AND p.is_active"""


def guest_with_key(key: str) -> Player | None:
    row = prepared_sql.fetch(READ_GUEST, [key])
    return prepared_sql.instance(Player, row) if row else None


def an_admin_exists() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()


def export_of(player: Player | None) -> dict[str, Any]:
    """Everything about a player, with each list that may be long as an iterator yet to be read."""
    if player is None:
        return {"player": None}
    facts = {
        "name": player.username,
        "guest": player.is_guest,
        "membership": player.membership,
        "email": player.email,
        "email_addresses": list(
            EmailAddress.objects.filter(user=player).values("email", "verified")
        ),
        "second_factors": list(
            Authenticator.objects.filter(user=player).values("type", "created_at")
        ),
        "logins_expire_at": list(player.logins.values_list("expire_date", flat=True)),
        "roles": [group.name for group in player.groups.all()],
        "moderation": _decisions(player.audit_records.all()),
        "actions_as_staff": _decisions(player.audited_actions.all()),
        "joined_at": player.date_joined,
        "last_login_at": player.last_login,
    }
    return {"player": facts} | {part.name: part.export(player) for part in handlers.registered()}


def _decisions(records: Iterable[AuditRecord]) -> list[dict[str, Any]]:
    """Without their reasons, which are for staff alone and may name a reporter."""
    return [{"at": each.at, "action": each.label, "subject": each.subject} for each in records]


def account_named(name: str) -> Player | None:
    return None if "\0" in name else Player.objects.filter(username=name, is_active=True).first()


def available_name(typed: str, owner: Player | None = None) -> str:
    """The name as it would be stored. Raises ValidationError if it may not be had."""
    name = names.tidy(typed)
    names.validate(name)
    if name_is_taken(name, owner):
        raise ValidationError(names.TAKEN)
    if WithdrawnName.objects.filter(key__in=names.keys(name).values()).exists():
        raise ValidationError(_("A moderator has withdrawn that name."))
    if names.is_reserved(name) and not (owner and owner.is_staff):
        raise ValidationError(_("That name is reserved, since it looks like the site's own."))
    return name


def name_is_taken(name: str, owner: Player | None = None) -> bool:
    keys = names.keys(name)
    holders = Player.objects.filter(Q(name_key=keys["name_key"]) | Q(name_look=keys["name_look"]))
    return any(holder != owner for holder in holders)
