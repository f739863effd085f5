"""What a player asks for, and the browsers that it goes to."""

from base64 import urlsafe_b64encode
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db import transaction

from accounts.models import Player
from leaderboards.progress.reminders.models import Reminder, SigningKey, Subscription

MOST_BROWSERS = 5


def signing_key(using: str = "default") -> SigningKey:
    """Made the first time that it is asked for."""
    keys = SigningKey.objects.using(using)
    return keys.filter(pk=1).first() or keys.get_or_create(_new_key(), pk=1)[0]


def _new_key() -> dict[str, str]:
    key = ec.generate_private_key(ec.SECP256R1())
    raw = {
        "private": key.private_numbers().private_value.to_bytes(32),
        "public": key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint),
    }
    return {name: urlsafe_b64encode(value).decode().rstrip("=") for name, value in raw.items()}


def next_time(hour: int, zone: str, now: datetime) -> datetime:
    """The next time that the zone's clocks show that hour."""
    today = now.astimezone(ZoneInfo(zone)).date()
    times = (
        datetime.combine(day, time(hour), ZoneInfo(zone)).astimezone(UTC)
        for day in (today, today + timedelta(days=1))
    )
    return next(moment for moment in times if moment > now)


@transaction.atomic
def subscribe(
    player: Player,
    now: datetime,
    *,
    hour: int | None,
    zone: str,
    about_challenges: bool,
    endpoint: str,
    keys: dict[str, str],
    browser: str,
    language: str,
) -> Reminder:
    """The wishes are the player's, for all their browsers.

    A browser's subscription moves to whoever last subscribed on it.
    """
    wishes = {"hour": hour, "zone": zone, "about_challenges": about_challenges}
    due_at = None if hour is None else next_time(hour, zone, now)
    reminder, _ = Reminder.objects.update_or_create(wishes | {"due_at": due_at}, player=player)
    fresh = {"reminder": reminder, "browser": browser, "language": language, "failures": 0, **keys}
    Subscription.objects.update_or_create(fresh, endpoint=endpoint)
    for oldest in reminder.subscriptions.order_by("failures", "-pk")[MOST_BROWSERS:]:
        oldest.delete()
    return reminder


@transaction.atomic
def switch_off(player: Player | None) -> None:
    """On every browser. When they were last reminded is kept, so that a day still has only one."""
    Subscription.objects.filter(reminder__player=player).delete()
    off = {"hour": None, "due_at": None, "about_challenges": False, "answered": None}
    Reminder.objects.filter(player=player).update(**off)


def note_language(player: Player, browser: str, language: str) -> None:
    Subscription.objects.filter(reminder__player=player, browser=browser).update(language=language)


def forget_browser(player: Player, browser: str | None) -> None:
    """A subscription whose browser is not known may be this one's."""
    Subscription.objects.filter(reminder__player=player, browser__in=[browser or "", ""]).delete()


def forget_other_browsers(player: Player, browser: str | None) -> None:
    Subscription.objects.filter(reminder__player=player).exclude(browser=browser).delete()


def merge(guest: Player, account: Player) -> None:
    """The account's own wishes stand, if it has any browser to send them to."""
    theirs = Reminder.objects.filter(player=guest).first()
    if theirs is None:
        return
    own = Reminder.objects.filter(player=account).first()
    if not (own and own.live_subscriptions.exists()):
        theirs.player = account
        theirs.save()
    Subscription.objects.filter(reminder__player=guest).update(reminder=account.pk)
