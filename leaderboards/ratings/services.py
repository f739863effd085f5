"""Rating a race, with openskill's Plackett-Luce model."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from itertools import permutations

from openskill.models import PlackettLuce

from games.models import Status, Verdict
from games.races.models import Race, Role
from leaderboards.ratings.models import FIRST_POINTS, Rating, RatingChange

MODEL = PlackettLuce()
POINTS_A_MU = 40
# Once one of two accounts leads the other by so many recent races, further wins count for neither.
LONGEST_LEAD = 3
LEAD_REMEMBERED = timedelta(days=90)
NOT_WON = float("inf")

# By player id.
Ranks = dict[int, int]


def rate(race: Race, now: datetime) -> None:
    """Safe to repeat. If the race's outcome has changed, what it did before is taken back first."""
    if not race.rated:
        return
    scores = _scores(race)
    earlier = list(RatingChange.objects.filter(race=race).select_related("player"))
    # A racer who has since been banned or erased is missing from both, and so changes nothing.
    as_rated = {change.player_id: change.rank for change in earlier if change.player.is_active}
    if earlier and not race.cancelled_at and _ranks(as_rated) == _ranks(scores):
        return
    counts = not race.cancelled_at and len(scores) > 1 and min(scores.values()) < NOT_WON
    ranks = _ranks(scores) if counts else {}
    ratings = _lock({*ranks, *(change.player_id for change in earlier)})
    for change in earlier:
        _adjust(ratings[change.player_id], -change.mu_gain, -change.sigma_gain, -change.counted)
        change.delete()
    leads = _leads(ranks, now)
    # All are worked out before any is applied, since each depends on the others' old ratings.
    gains = {player: _gains(player, ranks, ratings, leads) for player in ranks}
    for player, found in gains.items():
        rating, (mu_gain, sigma_gain) = ratings[player], found or (0, 0)
        before = rating.points
        _adjust(rating, mu_gain, sigma_gain, found is not None)
        RatingChange.objects.create(
            race=race,
            player_id=player,
            at=now,
            rank=ranks[player],
            counted=found is not None,
            mu_gain=mu_gain,
            sigma_gain=sigma_gain,
            before=before,
            after=rating.points,
        )


def _scores(race: Race) -> dict[int, float]:
    """Of the accounts that took cards."""
    scores: dict[int, float] = {}
    rows = race.racers.filter(role=Role.RACING, had_account=True, player__is_active=True)
    for player, verdict, status, score_ms in rows.values_list(
        "player", "session__verdict", "session__status", "session__score_ms"
    ):
        if score_ms is None or status != Status.WON or verdict == Verdict.DISQUALIFIED:
            scores[player] = NOT_WON
        elif verdict != Verdict.HELD:
            scores[player] = score_ms
    return scores


def _ranks(scores: Mapping[int, float]) -> Ranks:
    return {who: 1 + sum(other < own for other in scores.values()) for who, own in scores.items()}


def _lock(player_ids: Collection[int]) -> dict[int, Rating]:
    """In the order of their ids, so that two races cannot deadlock."""
    fresh = [Rating(player_id=id_, mu=MODEL.mu, sigma=MODEL.sigma) for id_ in sorted(player_ids)]
    Rating.objects.bulk_create(fresh, ignore_conflicts=True)
    ratings = Rating.objects.filter(pk__in=player_ids).order_by("pk").select_for_update()
    return {rating.pk: rating for rating in ratings}


def _leads(player_ids: Collection[int], now: datetime) -> Counter[tuple[int, int]]:
    """For each two players, how many more recent races the first was ahead in than behind."""
    recent = RatingChange.objects.filter(player__in=player_ids, at__gte=now - LEAD_REMEMBERED)
    by_race: defaultdict[object, Ranks] = defaultdict(dict)
    for race_id, player, rank in recent.values_list("race", "player", "rank"):
        by_race[race_id][player] = rank
    leads: Counter[tuple[int, int]] = Counter()
    for ranks in by_race.values():
        for one, other in permutations(ranks, 2):
            leads[one, other] += (ranks[one] < ranks[other]) - (ranks[one] > ranks[other])
    return leads


def _gains(
    player: int, ranks: Ranks, ratings: dict[int, Rating], leads: Counter[tuple[int, int]]
) -> tuple[float, float] | None:
    """Of mu and sigma, against the rivals who count. None if none does."""

    def counts(rival: int) -> bool:
        ahead, behind = sorted((player, rival), key=ranks.__getitem__)
        return ranks[ahead] == ranks[behind] or leads[ahead, behind] < LONGEST_LEAD

    field = [player, *(rival for rival in ranks if rival != player and counts(rival))]
    if len({ranks[each] for each in field}) == 1:
        return None
    teams = [[MODEL.rating(ratings[each].mu, ratings[each].sigma)] for each in field]
    new = MODEL.rate(teams, ranks=[ranks[each] for each in field])[0][0]
    return new.mu - ratings[player].mu, new.sigma - ratings[player].sigma


def _adjust(rating: Rating, mu_gain: float, sigma_gain: float, races: int) -> None:
    rating.mu += mu_gain
    rating.sigma += sigma_gain
    rating.races += races
    rating.points = round(FIRST_POINTS + POINTS_A_MU * (rating.mu - MODEL.mu))
    rating.save()
