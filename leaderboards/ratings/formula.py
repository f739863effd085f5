"""What one race does to its racers' skill, by openskill's Plackett-Luce model. No I/O."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

MODEL = PlackettLuce()
POINTS_A_MU = 40
# Once one of two accounts leads the other by so many recent races, further wins count for neither.
LONGEST_LEAD = 3
# Two points, which no rounding hides.
SLIMMEST_LEAD_MU = 2 / POINTS_A_MU


class Skill(NamedTuple):
    """An estimate and the doubt about it, or a change in both."""

    mu: float
    sigma: float


class Contender(NamedTuple):
    skill: Skill
    rank: int
    won: bool


class Past(NamedTuple):
    rank: int
    mu_gain: float


# An earlier race, by player id.
Meeting = Mapping[int, Past]


def gains(field: Mapping[int, Contender], meetings: Sequence[Meeting]) -> dict[int, Skill]:
    """For those against whom some rival counts. `meetings` are recent, and oldest first."""
    found = {player: gain for player in field if (gain := _gain(player, field, meetings))}
    return _with_leader_ahead(found, field, meetings) if len(found) == len(field) == 2 else found


def _gain(player: int, field: Mapping[int, Contender], meetings: Sequence[Meeting]) -> Skill | None:
    own = field[player]

    def counts(rival: int) -> bool:
        # Sharing last place would be a draw, by which the weaker would gain from giving up.
        if field[rival].rank == own.rank:
            return own.won
        ahead, behind = sorted((player, rival), key=lambda each: field[each].rank)
        return min(_leads(ahead, behind, meetings)) < LONGEST_LEAD

    rated = [own, *(field[rival] for rival in field if rival != player and counts(rival))]
    if len({each.rank for each in rated}) == 1:
        return None
    teams = [[MODEL.rating(*each.skill)] for each in rated]
    new = MODEL.rate(teams, ranks=[each.rank for each in rated])[0][0]
    return Skill(new.mu - own.skill.mu, new.sigma - own.skill.sigma)


def _leads(one: int, other: int, meetings: Sequence[Meeting]) -> tuple[int, int]:
    """By how many races the first is ahead: in all of them, and in those that counted."""
    lead = counted = 0
    for met in meetings:
        if one in met and other in met:
            step = (met[one].rank < met[other].rank) - (met[one].rank > met[other].rank)
            if min(step * lead, step * counted) < LONGEST_LEAD:
                counted += step
            lead += step
    return lead, counted


def _with_leader_ahead(
    found: dict[int, Skill], field: Mapping[int, Contender], meetings: Sequence[Meeting]
) -> dict[int, Skill]:
    """The model weighs recent races most, and so could put the leader of a series below the other.

    That is right only if the leader began it as the weaker.
    """
    now = {player: Past(each.rank, 0) for player, each in field.items()}
    leader, other = field
    lead, _ = _leads(leader, other, [*meetings, now])
    if lead < 0:
        leader, other = other, leader
    series = [met for met in meetings if leader in met and other in met]
    gap = field[leader].skill.mu - field[other].skill.mu
    first_gap = gap - sum(met[leader].mu_gain - met[other].mu_gain for met in series)
    short = (SLIMMEST_LEAD_MU - gap - found[leader].mu + found[other].mu) / 2
    if not lead or short <= 0 or first_gap < -SLIMMEST_LEAD_MU:
        return found
    if field[leader].rank > field[other].rank:
        # A loss never gains.
        short = min(short, -found[leader].mu, found[other].mu)
    return {
        leader: found[leader]._replace(mu=found[leader].mu + short),
        other: found[other]._replace(mu=found[other].mu - short),
    }
