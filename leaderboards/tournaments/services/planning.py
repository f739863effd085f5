"""Making a tournament."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import cycle

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.models import Player
from accounts.services import audit
from games.engine.variants import Variant
from games.services.publishing import winnable_seed
from leaderboards.models import League
from leaderboards.tournaments import audit_actions
from leaderboards.tournaments.errors import NotTheOrganiser, TournamentRefusal
from leaderboards.tournaments.models import Round, Tournament
from leaderboards.tournaments.selectors.tournaments import may_run

MOST_UNFINISHED_IN_A_LEAGUE = 3
HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Plan:
    name: str
    # Both in the organiser's zone.
    starts_at: datetime
    ends_at: datetime
    variants: Sequence[Variant]
    rounds: int
    rounds_counted: int
    # Whether each round has its own share of the time. Otherwise all are open throughout.
    in_turn: bool
    tie_break: str
    league: League | None = None
    finalists: int = 0
    prize: str = ""
    teams: Sequence[str] = ()
    picks_teams: bool = False

    def times_of(self, number: int) -> tuple[datetime, datetime]:
        if not self.in_turn:
            return self.starts_at.astimezone(UTC), self.ends_at.astimezone(UTC)
        return self._boundary(number - 1), self._boundary(number)

    def _boundary(self, rounds_over: int) -> datetime:
        # Sums on times of one zone follow its clocks. So rounds of whole hours, such as a day each,
        # keep their time of day when the clocks change. Any others share the real time evenly.
        start, end = self.starts_at, self.ends_at
        share = (end - start) / self.rounds
        if share <= HOUR or share % HOUR:
            start, end = start.astimezone(UTC), end.astimezone(UTC)
        exact = start + (end - start) * rounds_over / self.rounds
        return exact.astimezone(UTC).replace(second=0, microsecond=0)


def make(actor: Player, plan: Plan, now: datetime) -> Tournament:
    """The same plan again, as from a second tab, gives the tournament that it made before."""
    same = {"name": plan.name, "league": plan.league, "starts_at": plan.starts_at}
    tournament = Tournament(
        **same,
        prize=plan.prize,
        rounds_counted=plan.rounds_counted,
        tie_break=plan.tie_break,
        finalists=plan.finalists,
        teams=list(plan.teams),
        picks_teams=bool(plan.teams and plan.picks_teams),
        made_at=now,
    )
    if not may_run(actor, tournament):
        raise NotTheOrganiser(_("Only staff, or a league's owner for that league, may run one."))
    # Before the transaction, since the search for winnable deals takes a while.
    rounds = [
        _round(tournament, plan, number, variant)
        for number, variant in zip(range(1, plan.rounds + 1), cycle(plan.variants))
    ]
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=actor.pk)
        if made := Tournament.objects.filter(**same, cancelled_at=None).first():
            if _rules_of(made, made.rounds.order_by("number")) != _rules_of(tournament, rounds):
                raise TournamentRefusal(
                    _("One of that name starts then already. Cancel it, or give this another name.")
                )
            return made
        _refuse_too_many(plan.league)
        tournament.save(force_insert=True)
        Round.objects.bulk_create(rounds)
        audit.record(actor, audit_actions.MADE_TOURNAMENT, tournament, rounds=plan.rounds)
    return tournament


def _rules_of(tournament: Tournament, rounds: Iterable[Round]) -> tuple[object, ...]:
    scoring = tournament.rounds_counted, tournament.tie_break, tournament.finalists
    teams = tournament.teams, tournament.picks_teams
    return scoring, teams, tournament.prize, [(each.variant, each.closes_at) for each in rounds]


def _round(tournament: Tournament, plan: Plan, number: int, variant: Variant) -> Round:
    opens_at, closes_at = plan.times_of(number)
    return Round(
        tournament=tournament,
        number=number,
        variant=variant.id,
        seed=winnable_seed(variant),
        opens_at=opens_at,
        closes_at=closes_at,
    )


def _refuse_too_many(league: League | None) -> None:
    unfinished = Tournament.objects.filter(league=league, confirmed_at=None, cancelled_at=None)
    if league and unfinished.count() >= MOST_UNFINISHED_IN_A_LEAGUE:
        raise TournamentRefusal(
            ngettext_lazy(
                "A league may have %(most)d tournament at a time. Confirm or cancel one first.",
                "A league may have %(most)d tournaments at a time. Confirm or cancel one first.",
                "most",
            ),
            most=MOST_UNFINISHED_IN_A_LEAGUE,
        )
