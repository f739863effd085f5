from collections.abc import Collection, Iterable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from accounts import handlers, names
from accounts.models import AuditRecord, Player, WithdrawnName
from core import prepared_sql
from core.outbox.addresses import spellings

# Each costs a log-in the time of one hash.
MOST_APPLICANTS_TRIED = 3
READ_GUESTS = f"""
    SELECT {prepared_sql.columns(Player, "p")} FROM accounts_player p
    WHERE p.guest_key IN {prepared_sql.any_of("text")} AND p.is_active"""


def guest_with_key(key: str) -> Player | None:
    return guests_with_keys([key]).get(key)


def guests_with_keys(keys: Collection[str]) -> dict[str | None, Player]:
    rows = prepared_sql.fetch_all(READ_GUESTS, [prepared_sql.listed(keys)])
    guests = (prepared_sql.instance(Player, row) for row in rows)
    return {guest.guest_key: guest for guest in guests}


def an_admin_exists() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()


def export_of(player: Player | None) -> dict[str, Any]:
    """Everything about a player, with each list that may be long as an iterator yet to be read."""
    if player is None:
        return {"player": None}
    facts = {
        "name": player.username,
        "wanted_name": player.wanted_name,
        "guest": player.is_guest,
        "membership": player.membership,
        "email": player.email,
        "email_addresses": list(
            EmailAddress.objects.filter(user=player).values("email", "verified")
        ),
        "second_factors": list(
            Authenticator.objects.filter(user=player)
            .exclude(type=Authenticator.Type.WEBAUTHN)
            .values("type", "created_at")
        ),
        "logins_expire_at": list(player.logins.values_list("expire_date", flat=True)),
        "roles": [group.name for group in player.groups.all()],
        "moderation": _decisions(player.audit_records.all()),
        "actions_as_staff": _decisions(player.audited_actions.all()),
        "language": player.language,
        "seen_language": player.seen_language,
        "joined_at": player.date_joined,
        "last_login_at": player.last_login,
    }
    return {"player": facts} | {part.name: part.export(player) for part in handlers.registered()}


def _decisions(records: Iterable[AuditRecord]) -> list[dict[str, Any]]:
    """Without their reasons, which are for staff alone and may name a reporter."""
    return [{"at": each.at, "action": each.label, "subject": each.subject} for each in records]


def account_named(name: str) -> Player | None:
    return None if "\0" in name else Player.objects.filter(username=name, is_active=True).first()


def holder_of_name(typed: str) -> Player | None:
    """By any spelling."""
    key, look = names.keys(typed).values()
    alike = Player.objects.filter(Q(name_key=key) | Q(name_key=None, name_look=look))
    return alike.order_by(F("name_key").asc(nulls_first=True)).first()


def former_holder_of_name(typed: str) -> Player | None:
    return Player.objects.filter(withdrawn_names__key__in=names.keys(typed).values()).first()


def holder_of_address(address: str) -> Player | None:
    """An address that was never verified may be a stranger's."""
    proved = Q(emailaddress__email__in=spellings(address), emailaddress__verified=True)
    return Player.objects.filter(proved).first()


def applicants_known_as(typed: str) -> list[Player]:
    """By the name that they asked for, or the address that they gave. The latest come first."""
    waiting = Player.objects.filter(is_active=True).exclude(wanted_name="")
    known = Q(wanted_name__iexact=names.tidy(typed)) | Q(email__in=spellings(typed))
    return list(waiting.filter(known).order_by("-pk")[:MOST_APPLICANTS_TRIED])


def allowed_name(typed: str, owner: Player | None = None) -> str:
    """As available_name, but it tells nothing of who is here."""
    name = names.tidy(typed)
    names.validate(name)
    if names.is_reserved(name) and not (owner and owner.is_staff):
        raise ValidationError(_("That name is reserved, since it looks like the site's own."))
    if names.passes_for_a_guest(name):
        raise ValidationError(_("That name is reserved, since guests are given it in races."))
    return name


def available_name(typed: str, owner: Player | None = None) -> str:
    """The name as it would be stored. Raises ValidationError if it may not be had."""
    name = allowed_name(typed, owner)
    if name_is_taken(name, owner):
        raise ValidationError(names.TAKEN)
    if WithdrawnName.objects.filter(key__in=names.keys(name).values()).exists():
        raise ValidationError(_("A moderator has withdrawn that name."))
    return name


def name_is_taken(name: str, owner: Player | None = None) -> bool:
    keys = names.keys(name)
    holders = Player.objects.filter(Q(name_key=keys["name_key"]) | Q(name_look=keys["name_look"]))
    return any(holder != owner for holder in holders)
