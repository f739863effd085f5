"""Sending what is due. Each message is claimed first, so it may be lost but never goes twice."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import F
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.community.selectors import shut_out
from core import bulk_work
from games import days
from games.engine.variants import VARIANTS, Variant
from games.models import Challenge, GameSession
from leaderboards.progress.reminders import push
from leaderboards.progress.reminders.models import Reminder, Subscription
from leaderboards.progress.reminders.push import Message, Outcome
from leaderboards.progress.reminders.services.subscribing import next_time, signing_key

PLAYERS_A_RUN = 200
AT_ONCE = 16
# A reminder that the worker comes to later than this is no longer at the hour that was asked for.
LATEST = timedelta(hours=1)


def send_due(now: datetime) -> None:
    due = Reminder.objects.filter(due_at__lte=now).order_by("due_at")[:PLAYERS_A_RUN]
    answered = Reminder.objects.filter(answered__isnull=False)[:PLAYERS_A_RUN]
    messages = [(each.pk, _claim_daily(each, now)) for each in due]
    messages += [(each.pk, _claim_answer(each)) for each in answered]
    _send([(player_id, message) for player_id, message in messages if message])


def _claim_daily(reminder: Reminder, now: datetime) -> Message | None:
    message = _daily_message(reminder, now)
    due_at = None if reminder.hour is None else next_time(reminder.hour, reminder.zone, now)
    with bulk_work.step():
        as_read = Reminder.objects.filter(pk=reminder.pk, due_at=reminder.due_at)
        claimed = as_read.update(due_at=due_at, reminded_at=now if message else F("reminded_at"))
    return message if claimed else None


def _daily_message(reminder: Reminder, now: datetime) -> Message | None:
    today, zone, last = days.day_at(now), ZoneInfo(reminder.zone), reminder.reminded_at
    is_late = reminder.due_at is None or now > reminder.due_at + LATEST
    if is_late or (last and last.astimezone(zone).date() == now.astimezone(zone).date()):
        return None
    todays = Challenge.objects.filter(date=today, offered=True)
    attempts = GameSession.objects.filter(challenge__in=todays, superseded=False)
    on_offer = set(todays.values_list("variant", flat=True))
    if not on_offer or attempts.filter(player=reminder.pk).exists():
        return None
    variant = next(variant for variant in VARIANTS.values() if variant.id in on_offer)
    return Message(
        lazy(_is_ready, str)(variant),
        _("One deal, and it can be won."),
        reverse("daily", args=[variant]),
        tag="daily",
        lifetime_seconds=min(days.closing(today) - now, timedelta(hours=4)).seconds or 1,
    )


def _is_ready(variant: Variant) -> str:
    return _("Today’s %(game)s is ready") % {"game": variant.name}


def _claim_answer(reminder: Reminder) -> Message | None:
    with bulk_work.step():
        as_read = Reminder.objects.filter(pk=reminder.pk, answered=reminder.answered)
        if not as_read.update(answered=None):
            return None
    path = reverse("race-result", args=[reminder.answered])
    title, body = _("Your challenge has been answered"), _("See how it stands.")
    return Message(title, body, path, "answer", 86_400)


def _send(messages: list[tuple[int, Message]]) -> None:
    if not messages:
        return
    browsers = Subscription.objects.filter(failures__lt=Subscription.ENDED).select_related(
        "reminder__player"
    )
    gone = shut_out({who for who, _message in messages})
    messages = [(who, text) for who, text in messages if who not in gone]
    sendings = [
        (each, text.worded_in(each.reading_language))
        for who, text in messages
        for each in browsers.filter(reminder=who)
    ]
    key = signing_key().private
    # At once, so that a service that hangs holds up few others.
    with ThreadPoolExecutor(AT_ONCE) as pool:
        outcomes = list(pool.map(lambda each: push.send(each[0], each[1], key), sendings))
    for (subscription, _message), outcome in zip(sendings, outcomes, strict=True):
        _note(subscription, outcome)


def _note(subscription: Subscription, outcome: Outcome) -> None:
    after = {Outcome.SENT: 0, Outcome.GONE: Subscription.ENDED}
    failures = after.get(outcome, subscription.failures + 1)
    if failures != subscription.failures:
        with bulk_work.step():
            Subscription.objects.filter(pk=subscription.pk).update(failures=failures)
