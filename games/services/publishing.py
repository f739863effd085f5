"""Making challenges. Any number of processes may do it at once: the first insert stands."""

import secrets
from collections.abc import Iterable, Iterator
from datetime import date, datetime

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.community.selectors import stored_site
from core import bulk_work
from core.built_once import built_once
from games import days
from games.engine import difficulty, sieve, solver
from games.engine.cards import Deck
from games.engine.position import deal
from games.engine.seeds import deck_from_seed
from games.engine.variants import VARIANTS, Variant
from games.errors import NeedsASearch, NotOnOffer
from games.models import Challenge, GameSession
from games.selectors.challenges import opened_challenges, switched_off

DAYS_PREPARED = 14


def prepare(now: datetime) -> None:
    today = days.day_at(now)
    dates = [today + ahead * days.ONE_DAY for ahead in range(DAYS_PREPARED)]
    bulk_work.each_apart(VARIANTS, lambda variant_id: publish(VARIANTS[variant_id], dates))


def todays_challenges(now: datetime) -> list[Challenge]:
    """Those on offer."""
    today = days.day_at(now)
    found = {challenge.variant: challenge for challenge in Challenge.objects.filter(date=today)}
    todays = [found.get(id_) or _published(variant, today) for id_, variant in VARIANTS.items()]
    return [challenge for challenge in todays if challenge.offered]


def todays_challenge(variant: Variant, now: datetime, *, may_search: bool = True) -> Challenge:
    challenge = _published(variant, days.day_at(now), may_search=may_search)
    if not challenge.offered:
        raise NotOnOffer(_("%(game)s has no daily today."), game=variant.name)
    return challenge


def challenge_to_show(variant: Variant, attempt: GameSession | None, now: datetime) -> Challenge:
    """Today's. With none on offer, yesterday's, while there is an attempt at it to finish."""
    try:
        return todays_challenge(variant, now)
    except NotOnOffer:
        if attempt and attempt.challenge:
            return attempt.challenge
        raise


def _published(variant: Variant, today: date, *, may_search: bool = True) -> Challenge:
    """Publishes it if no worker has, so that players never meet an empty day."""
    if found := Challenge.objects.raw(*_challenge_on(today, variant.id)):
        return found[0]
    if not may_search:
        raise NeedsASearch
    publish(variant, [today])
    return Challenge.objects.get(date=today, variant=variant.id)


@built_once
def _challenge_on(day: date, variant_id: str) -> QuerySet[Challenge]:
    return Challenge.objects.filter(date=day, variant=variant_id)


def opened_challenge(day: date, variant: Variant, now: datetime) -> Challenge | None:
    if day == days.day_at(now):
        return todays_challenge(variant, now)
    return opened_challenges(now).filter(date=day, variant=variant.id).first()


def publish(variant: Variant, dates: Iterable[date]) -> None:
    wanted = set(dates)
    existing = Challenge.objects.filter(variant=variant.id, date__in=wanted)
    missing = sorted(wanted - set(existing.values_list("date", flat=True)))
    # One search serves every missing day, since a winnable deal can be one in 250.
    deals, drafts = winnable_seeds(variant), []
    offered = variant.id not in switched_off()
    disguised = bool(missing) and (variant.face_up or stored_site().disguises_dailies)
    titles = dict(Challenge.objects.filter(date__in=missing).values_list("date", "title"))
    while missing:
        seed, level = next(deals)
        day = next((day for day in missing if level_for(day) == level), None)
        if day and difficulty.makes_a_daily(variant, deck_from_seed(seed), level):
            missing.remove(day)
            drafts.append(
                Challenge(
                    date=day,
                    variant=variant.id,
                    seed=seed,
                    difficulty=level,
                    offered=offered,
                    disguised=disguised,
                    title=titles.get(day, ""),
                )
            )
    # In date order, so two workers cannot deadlock. A conflict error would log the seed.
    Challenge.objects.bulk_create(sorted(drafts, key=lambda c: c.date), ignore_conflicts=True)


def level_for(day: date) -> int:
    """Monday is 1, the easiest, and Sunday 7."""
    return day.isoweekday()


def winnable_seed(variant: Variant) -> str:
    """It searches, so call it before any transaction begins."""
    return next(_winnable_deals(variant))[0]


def daily_seed(variant: Variant, wanted: int) -> str:
    """Of that level. The search can take seconds."""
    return next(
        seed
        for seed, level in winnable_seeds(variant)
        if level == wanted and difficulty.makes_a_daily(variant, deck_from_seed(seed), level)
    )


def winnable_seeds(variant: Variant) -> Iterator[tuple[str, int]]:
    for seed, deck in _winnable_deals(variant):
        if level := difficulty.level(variant, deck):
            yield seed, level


def _winnable_deals(variant: Variant) -> Iterator[tuple[str, Deck]]:
    while True:
        seed = secrets.token_hex(32)
        deck = deck_from_seed(seed)
        # The solver has the last word.
        if sieve.can_be_won(variant, deck) and solver.can_be_won(deal(variant, deck)):
            yield seed, deck
