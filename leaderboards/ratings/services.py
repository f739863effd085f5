"""Rating a race, and rating it again when a verdict, or an earlier race, changes what it meant."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Sum

from accounts.models import Player
from core.expressions import looked_up
from games.models import VERDICTS_THAT_BAR, Status, Verdict
from games.races.models import Race, Role
from leaderboards.ratings import formula
from leaderboards.ratings.formula import MODEL, POINTS_A_MU, Contender, Past, Skill
from leaderboards.ratings.models import FIRST_POINTS, Rating, RatingChange

LEAD_REMEMBERED = timedelta(days=90)
# A race is decided well within this, so no race that began later than this was rated before it.
OVERTAKEN_WITHIN = timedelta(minutes=30)
NOT_WON = float("inf")
NO_GAIN = Skill(0, 0)

# By player id: their score, and the verdict if it bars their game.
Results = dict[int, tuple[float, str]]


def rate(race: Race) -> None:
    """Safe to repeat. The accounts that it is first rated among are its field for good."""
    if not race.rated:
        return
    changes = list(race.rating_changes.all())
    if race.cancelled_at:
        ratings = _lock([change.player_id for change in changes])
        for change in changes:
            _store(change, ratings[change.player_id], None, None)
            change.delete()
    elif changes:
        _work_out(race, afresh=False)
    elif len(field := _accounts_in(race)) > 1:
        _lock(field)
        same = {"race": race, "at": race.starts_at, "counted": False, "before": 0, "after": 0}
        RatingChange.objects.bulk_create(
            RatingChange(player_id=id_, mu_gain=0, sigma_gain=0, **same) for id_ in field
        )
        for each in [race, *_rated_ahead_of(race, set(field))]:
            _work_out(each, afresh=True)


@transaction.atomic
def rate_outdated() -> None:
    """Races that a migration has marked are rated again, in the order of play."""
    outdated = Race.objects.filter(pk__in=RatingChange.objects.filter(mu=None).values("race"))
    for race in outdated.order_by("starts_at"):
        # Without an erased racer's rating, what the race gave is the best that is known.
        is_whole = race.racers.exclude(session=None).count() >= race.field_size
        _work_out(race, afresh=True, keeps_gains=not is_whole)


def _accounts_in(race: Race) -> list[int]:
    seats = race.racers.alias(is_active=looked_up(Player, "player", "is_active"))
    seats = seats.filter(role=Role.RACING, had_account=True, is_active=True)
    return list(seats.values_list("player", flat=True))


def _rated_ahead_of(race: Race, players: set[int]) -> list[Race]:
    """Later races that were rated first, from ratings that this one is about to change."""
    assert race.starts_at
    later = RatingChange.objects.filter(
        at__gt=race.starts_at, at__lt=race.starts_at + OVERTAKEN_WITHIN
    )
    found: list[Race] = []
    while change := later.filter(player__in=players).select_related("race").order_by("at").first():
        found.append(change.race)
        players |= set(change.race.rating_changes.values_list("player", flat=True))
        later = later.filter(at__gte=change.at).exclude(race=change.race)
    return found


def _work_out(race: Race, *, afresh: bool, keeps_gains: bool = False) -> None:
    """From the ratings that its racers brought to it. `afresh` reads those again."""
    ratings = _lock(list(race.rating_changes.values_list("player", flat=True)))
    changes = {change.player_id: change for change in race.rating_changes.all()}
    results = _results(race, changes)
    if afresh:
        for player, change in changes.items():
            _note_skill_before(change, ratings[player])
    field = _field(results, changes)
    new = formula.gains(field, _meetings(race, changes))
    for player, change in changes.items():
        rank, gain = field[player].rank if player in field else None, new.get(player)
        if keeps_gains:
            rank, gain = (
                change.rank,
                Skill(change.mu_gain, change.sigma_gain) if change.counted else None,
            )
        elif seen := _seen_before(change, results):
            rank, gain = seen["rank"], seen["gain"] and Skill(*seen["gain"])
        outcome = {"order": _order(results), "rank": rank, "gain": gain and list(gain)}
        change.outcomes = [*(each for each in change.outcomes if each != outcome), outcome]
        _store(change, ratings[player], rank, gain)


def _results(race: Race, players: Collection[int]) -> Results:
    seats = race.racers.filter(role=Role.RACING, player__in=players)
    results: Results = {}
    for player, verdict, status, score_ms in seats.values_list(
        "player", "session__verdict", "session__status", "session__score_ms"
    ):
        won = status == Status.WON and verdict != Verdict.DISQUALIFIED
        results[player] = (
            (score_ms or 0) if won else NOT_WON,
            verdict if verdict in VERDICTS_THAT_BAR else "",
        )
    return results


def _field(results: Results, changes: Mapping[int, RatingChange]) -> dict[int, Contender]:
    """Empty unless it takes two, and one of them has won. A held win is left out."""
    scores = {id_: ms for id_, (ms, bar) in results.items() if bar != Verdict.HELD or ms == NOT_WON}
    if len(scores) < 2 or min(scores.values()) == NOT_WON:
        return {}
    return {
        id_: Contender(
            changes[id_].skill, 1 + sum(other < own for other in scores.values()), own < NOT_WON
        )
        for id_, own in scores.items()
    }


def _order(results: Results) -> list[list[Any]]:
    """Each player with their rank and bar, as JSON keeps it."""
    return [
        [id_, 1 + sum(other < own for other, _ in results.values()), bar]
        for id_, (own, bar) in sorted(results.items())
    ]


def _seen_before(change: RatingChange, results: Results) -> dict[str, Any] | None:
    """What the race gave when those who are still here last stood so."""
    for outcome in reversed(change.outcomes):
        then = {id_: (rank, bar) for id_, rank, bar in outcome["order"] if id_ in results}
        if _order(then) == _order(results):
            return dict(outcome)
    return None


def _note_skill_before(change: RatingChange, rating: Rating) -> None:
    since = RatingChange.objects.filter(player=change.player_id, at__gte=change.at)
    gained = since.aggregate(mu=Sum("mu_gain"), sigma=Sum("sigma_gain"))
    change.mu, change.sigma = rating.mu - gained["mu"], rating.sigma - gained["sigma"]
    change.before, change.outcomes = _points(change.skill.mu), []


def _meetings(race: Race, players: Collection[int]) -> list[formula.Meeting]:
    assert race.starts_at
    recent = RatingChange.objects.filter(
        player__in=players, at__gte=race.starts_at - LEAD_REMEMBERED, at__lt=race.starts_at
    )
    by_race: defaultdict[object, dict[int, Past]] = defaultdict(dict)
    for race_id, player, rank, gain in recent.order_by("at").values_list(
        "race", "player", "rank", "mu_gain"
    ):
        if rank:
            by_race[race_id][player] = Past(rank, gain)
    return [met for met in by_race.values() if len(met) > 1]


def _store(change: RatingChange, rating: Rating, rank: int | None, gain: Skill | None) -> None:
    """Puts the gain in place of what the race had given."""
    mu_gain, sigma_gain = gain or NO_GAIN
    rating.mu += mu_gain - change.mu_gain
    rating.sigma += sigma_gain - change.sigma_gain
    rating.races += (rank is not None) - (change.rank is not None)
    shift, rating.points = _points(rating.mu) - rating.points, _points(rating.mu)
    rating.save()
    if shift:
        later = RatingChange.objects.filter(player=change.player_id, at__gt=change.at)
        later.exclude(mu=None).update(before=F("before") + shift, after=F("after") + shift)
    change.rank, change.counted = rank, gain is not None
    change.mu_gain, change.sigma_gain = mu_gain, sigma_gain
    change.after = change.before + _points(change.skill.mu + mu_gain) - _points(change.skill.mu)
    change.save()


def _points(mu: float) -> int:
    return round(FIRST_POINTS + POINTS_A_MU * (mu - MODEL.mu))


def _lock(player_ids: Collection[int]) -> dict[int, Rating]:
    """In the order of their ids, so that two races cannot deadlock."""
    fresh = [Rating(player_id=id_, mu=MODEL.mu, sigma=MODEL.sigma) for id_ in sorted(player_ids)]
    Rating.objects.bulk_create(fresh, ignore_conflicts=True)
    ratings = Rating.objects.filter(pk__in=player_ids).order_by("pk").select_for_update()
    return {rating.pk: rating for rating in ratings}
