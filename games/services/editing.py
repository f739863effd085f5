"""What editors do to challenges."""

import re
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.audit_actions import Action
from accounts.models import Player
from accounts.services import audit
from core.errors import Refusal
from games import audit_actions, days, signals
from games.engine import difficulty, puzzle_grades
from games.engine.cards import Deck
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.engine.solver import solve
from games.engine.variants import Variant
from games.models import Challenge, DailySwitch, Exposure
from games.selectors.challenges import has_seen
from games.services.publishing import daily_seed

# Covers the search for a deal, and clocks that differ between machines.
LAST_CHANGE = timedelta(minutes=1)
DEAL_IS_FIXED = _("This challenge has opened, or is about to, so its deal cannot change.")


def can_change_deal(challenge: Challenge, now: datetime) -> bool:
    return now < challenge.opens_at - LAST_CHANGE and not challenge.sessions.exists()


@transaction.atomic
def look_at_deal(actor: Player, challenge: Challenge, now: datetime) -> None:
    if not challenge.settled_at and _expose(actor, challenge, now):
        audit.record(actor, audit_actions.SAW_DEAL, challenge)


def reroll(
    actor: Player,
    challenge: Challenge,
    now: datetime,
    reason: str,
    level: int,
    replaces: str = "",
) -> None:
    """Rolls only if the deal is still the one that the editor saw, so a repeat changes nothing.

    `replaces` is that deal's commitment, by default that of `challenge` as it was passed in.
    """
    # The search can take seconds, so it comes before the lock.
    seed = daily_seed(challenge.rules, level)
    with transaction.atomic():
        current = _locked(challenge)
        if current.commitment == (replaces or challenge.commitment):
            _set_deal(actor, current, now, seed, level, audit_actions.REROLLED, reason)
        elif not _has_rolled(actor, current, reason, level):
            raise Refusal(
                _("The deal has changed since you opened this form. Cancel, and look at it.")
            )


def paste_seed(actor: Player, challenge: Challenge, now: datetime, reason: str, seed: str) -> None:
    seed = _clean_seed(seed)
    if other := Challenge.objects.filter(seed=seed).exclude(pk=challenge.pk).first():
        raise Refusal(_("That seed is already used, by %(challenge)s."), challenge=other)
    # Grading searches, so it comes before the lock.
    level = _level_as_a_daily(challenge.rules, deck_from_seed(seed))
    with transaction.atomic():
        challenge = _locked(challenge)
        if seed != challenge.seed:
            _set_deal(actor, challenge, now, seed, level, audit_actions.CHOSE_SEED, reason)
        # Choosing a seed counts as seeing the deal, so only an editor's own choice is a repeat.
        elif not has_seen(actor, challenge):
            raise Refusal(_("That seed is already used, by %(challenge)s."), challenge=challenge)


def _level_as_a_daily(variant: Variant, deck: Deck) -> int:
    start, level = deal(variant, deck), difficulty.level(variant, deck)
    if level is None and variant.face_up:
        raise Refusal(_("That deal cannot be won at %(game)s."), game=variant.name)
    if level is None:
        raise Refusal(
            _("That deal cannot be won at %(game)s: best play clears %(cleared)d."),
            game=variant.name,
            cleared=solve(start).end.cleared,
        )
    if variant.face_up and puzzle_grades.falls_to_luck(start):
        raise Refusal(_("That deal is too easy for a daily: random moves often win it."))
    return level


@transaction.atomic
def set_title(actor: Player, challenge: Challenge, title: str) -> None:
    # In the order in which merging locks challenges, so that the two cannot deadlock.
    day = Challenge.objects.filter(date=challenge.date).order_by("pk")
    if any(each.title != title for each in day.select_for_update(no_key=True)):
        day.update(title=title)
        audit.record(actor, audit_actions.SET_TITLE, challenge.date, title=title)


@transaction.atomic
def void(actor: Player, challenge: Challenge, reason: str) -> None:
    """The first reason stands."""
    if Challenge.objects.filter(pk=challenge.pk, void_reason="").update(void_reason=reason):
        signals.challenge_voided.send(Challenge, challenge=challenge)
        audit.record(actor, audit_actions.VOIDED, challenge, reason)


@transaction.atomic
def switch(actor: Player, daily: DailySwitch, now: datetime, reason: str, *, on: bool) -> None:
    if not DailySwitch.objects.filter(pk=daily.pk, on=not on).update(on=on):
        return
    coming = Challenge.objects.filter(variant=daily.variant, date__gte=days.day_at(now))
    # A day that someone has begun stays on offer until it ends.
    coming.filter(sessions=None).update(offered=on)
    action = audit_actions.SWITCHED_ON if on else audit_actions.SWITCHED_OFF
    audit.record(actor, action, daily, reason)


def _locked(challenge: Challenge) -> Challenge:
    return Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)


def _clean_seed(typed: str) -> str:
    seed = "".join(typed.split()).lower()
    if stray := re.search("[^0-9a-f]", seed):
        raise Refusal(
            _("A seed is 64 hex digits (0-9, a-f). Character %(place)d of this one is %(stray)r."),
            place=stray.end(),
            stray=stray[0],
        )
    if len(seed) != 64:
        message = ngettext_lazy(
            "A seed is 64 hex digits (0-9, a-f). This has %(count)d character.",
            "A seed is 64 hex digits (0-9, a-f). This has %(count)d characters.",
            "count",
        )
        raise Refusal(message, count=len(seed))
    return seed


def _has_rolled(actor: Player, challenge: Challenge, reason: str, level: int) -> bool:
    """Whether the deal is the outcome of this very request, sent before."""
    return challenge.difficulty == level and actor.just_recorded(
        action=audit_actions.REROLLED.code, subject=str(challenge), reason=reason
    )


def _set_deal(
    actor: Player,
    challenge: Challenge,
    now: datetime,
    seed: str,
    level: int,
    action: Action,
    reason: str,
) -> None:
    """Call it inside a transaction that has locked the challenge."""
    if not can_change_deal(challenge, now):
        raise Refusal(DEAL_IS_FIXED)
    try:
        Challenge.objects.filter(pk=challenge.pk).update(seed=seed, difficulty=level)
    except IntegrityError:
        raise Refusal(_("That seed is already used.")) from None
    _expose(actor, challenge, now)
    audit.record(actor, action, challenge, reason)


def _expose(actor: Player, challenge: Challenge, now: datetime) -> bool:
    """Notes that the actor has seen the deal. True the first time."""
    return Exposure.objects.get_or_create({"at": now}, challenge=challenge, player=actor)[1]
