"""What staff do to a table: recomputing it, and exporting it."""

from django.db import transaction

from accounts.models import Player
from accounts.services import audit
from games.engine.variants import VARIANTS
from games.models import Challenge
from leaderboards import audit_actions
from leaderboards.models import Season, Tally
from leaderboards.periods import Period
from leaderboards.services.entries import lock_tally, new_edition


@transaction.atomic
def recompute_day(actor: Player, tally: Tally, reason: str) -> None:
    new_edition(lock_tally(tally.pk))
    audit.record_once(actor, audit_actions.RECOMPUTED_DAY, tally.challenge, reason)


@transaction.atomic
def recompute_season(actor: Player, season: Season, reason: str) -> None:
    days = {
        "challenge__date__gte": season.start,
        "challenge__date__lt": Period(season.period).next_start(season.start),
    }
    tallies = Tally.objects.filter(challenge__variant=season.variant, **days)
    # Locks these rows, so the second of two requests at once sees the first's audit record.
    tallies.update(counted_edition=None)
    name = f"{VARIANTS[season.variant].english_name}, {season.start}"
    audit.record_once(actor, audit_actions.RECOMPUTED_SEASON, name, reason, period=season.period)


def record_export(actor: Player, challenge: Challenge) -> None:
    audit.record_once(actor, audit_actions.EXPORTED_CSV, challenge)
