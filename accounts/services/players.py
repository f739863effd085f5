"""What players do with their own accounts, and what becomes of guests."""

from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F, Q

from accounts import handlers, names, selectors
from accounts.models import Login, Player
from accounts.services import languages
from accounts.signals import logins_ended
from core import bulk_work
from core.errors import Refusal

GUEST_LIFETIME = timedelta(days=90)
LOGINS_A_STEP = 200


@transaction.atomic(savepoint=False)
def ensure_guest(key: str, language: str) -> Player:
    """Inside a transaction, this holds off a merge of the guest until that ends."""
    guests = Player.objects.select_for_update(no_key=True)
    fresh = {"password": make_password(None), "seen_language": language}
    guest, _is_new = guests.get_or_create(guest_key=key, defaults=fresh)
    languages.note_seen(guest, language)
    return guest


@transaction.atomic
def merge_guest(key: str, account: Player) -> None:
    # The lock makes the second of two simultaneous logins find no guest left to merge.
    guest = Player.objects.select_for_update(no_key=True).filter(guest_key=key).first()
    if guest:
        for part in handlers.registered():
            part.merge(guest, account)
        guest.audit_records.update(player=account)
        guest.delete()


def rename(player: Player, name: str) -> None:
    try:
        renamed = Player.objects.get(pk=player.pk)
        renamed.username = selectors.available_name(name, player)
        renamed.wanted_name = ""
        with transaction.atomic():
            renamed.save(update_fields=["username", "name_key", "name_look", "wanted_name"])
    except ValidationError as problem:
        raise Refusal(problem.messages[0]) from None
    except IntegrityError:
        raise Refusal(names.TAKEN) from None
    player.refresh_from_db()


@transaction.atomic
def end_logins(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(login_epoch=F("login_epoch") + 1)
    logins_ended.send(Player, player=player)


def erase(player: Player) -> None:
    """The account goes last, so a player can repeat an erasure that was cut short."""
    for part in reversed(handlers.registered()):
        part.erase_in_steps(player)
    with bulk_work.step():
        _erase_the_rest(player)


def _erase_the_rest(player: Player) -> None:
    for part in handlers.registered():
        part.erase(player)
    # What staff did stays on record with their name, but not what was written about the person.
    player.audited_actions.update(former_actor=str(player))
    player.audit_records.update(reason="", data={})
    for record in (player, *EmailAddress.objects.filter(user=player)):
        kind = ContentType.objects.get_for_model(record)
        LogEntry.objects.filter(content_type=kind, object_id=record.pk).delete()
    player.delete()


def prune_guests(now: datetime) -> None:
    since = now - GUEST_LIFETIME
    active = Q(date_joined__gte=since)
    for part in handlers.registered():
        active |= part.active_since(since)
    idle = Player.objects.filter(username=None).exclude(active)
    while batch := list(idle[:500]):
        bulk_work.each_apart(batch, erase)


def prune_logins(now: datetime) -> None:
    for logins in bulk_work.parts(Login.objects.filter(expire_date__lt=now), LOGINS_A_STEP):
        with bulk_work.step():
            logins.filter(expire_date__lt=now).delete()
