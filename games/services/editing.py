"""What editors do to challenges."""

import re
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction

from accounts.errors import Refusal
from accounts.models import Player
from accounts.services import audit
from games import days, signals
from games.engine import difficulty
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.engine.solver import solve
from games.models import Challenge, DailySwitch, Exposure
from games.services.publishing import winnable_seeds

# Covers the search for a deal, and clocks that differ between machines.
LAST_CHANGE = timedelta(minutes=1)


def can_change_deal(challenge: Challenge, now: datetime) -> bool:
    return now < challenge.opens_at - LAST_CHANGE and not challenge.sessions.exists()


@transaction.atomic
def look_at_deal(actor: Player, challenge: Challenge, now: datetime) -> None:
    if not challenge.settled_at and _expose(actor, challenge, now):
        audit.record(actor, "Saw the deal", challenge, "Before it was settled")


def reroll(actor: Player, challenge: Challenge, now: datetime, reason: str, level: int) -> None:
    seed = next(seed for seed, found in winnable_seeds(challenge.rules) if found == level)
    _set_deal(actor, challenge, now, seed, "Re-rolled", reason)


def paste_seed(actor: Player, challenge: Challenge, now: datetime, reason: str, seed: str) -> None:
    seed = "".join(seed.split()).lower()
    if not re.fullmatch("[0-9a-f]{64}", seed):
        raise Refusal(f"A seed is 64 hex digits (0-9, a-f). This has {len(seed)} characters.")
    if other := Challenge.objects.filter(seed=seed).first():
        raise Refusal(f"That seed is already used, by {other}.")
    end = solve(deal(challenge.rules, deck_from_seed(seed))).end
    if not end.won:
        raise Refusal(
            f"That deal cannot be won at {challenge.rules.name}: best play clears {end.cleared}."
        )
    _set_deal(actor, challenge, now, seed, "Chose the seed", reason)


@transaction.atomic
def set_title(actor: Player, challenge: Challenge, title: str) -> None:
    Challenge.objects.filter(date=challenge.date).update(title=title)
    audit.record(actor, "Set the title", challenge.date, title or "None")


@transaction.atomic
def void(actor: Player, challenge: Challenge, reason: str) -> None:
    Challenge.objects.filter(pk=challenge.pk).update(void_reason=reason)
    signals.challenge_voided.send(Challenge, challenge=challenge)
    audit.record(actor, "Voided", challenge, reason)


@transaction.atomic
def switch(actor: Player, daily: DailySwitch, now: datetime, reason: str, *, on: bool) -> None:
    DailySwitch.objects.filter(pk=daily.pk).update(on=on)
    coming = Challenge.objects.filter(variant=daily.variant, date__gte=days.day_at(now))
    # A day that someone has begun is seen through.
    coming.filter(sessions=None).update(offered=on)
    audit.record(actor, "Switched on" if on else "Switched off", daily, reason)


def _set_deal(
    actor: Player, challenge: Challenge, now: datetime, seed: str, action: str, reason: str
) -> None:
    if not can_change_deal(challenge, now):
        raise Refusal("This challenge is open, or about to be, so its deal cannot change.")
    level = difficulty.level(challenge.rules, deck_from_seed(seed))
    try:
        with transaction.atomic():
            Challenge.objects.filter(pk=challenge.pk).update(seed=seed, difficulty=level)
            _expose(actor, challenge, now)
            audit.record(actor, action, challenge, reason)
    except IntegrityError:
        raise Refusal("That seed is already used.") from None


def _expose(actor: Player, challenge: Challenge, now: datetime) -> bool:
    return Exposure.objects.get_or_create(challenge=challenge, player=actor, defaults={"at": now})[
        1
    ]
