"""Until the final starts, its seats follow the standings."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from games.races.models import MOST_RACERS
from games.races.services import finals
from games.races.services.locking import locked
from leaderboards.tournaments.models import Tournament
from leaderboards.tournaments.selectors.standings import finalists, table
from leaderboards.tournaments.services.locking import lock


def with_final_to_start(now: datetime) -> QuerySet[Tournament]:
    return Tournament.objects.filter(
        confirmed_at=None, final__starts_at=None, final__settled_at=None, final__closes_at__gt=now
    )


def reseat(tournament: Tournament, now: datetime) -> None:
    """Closes the room if too few are left for a final, or too many are level."""
    current = with_final_to_start(now).filter(pk=tournament.pk).first()
    if current is None:
        return
    # First with no lock, since the standings take a while and have seldom changed.
    standings = table(current, now)
    seated = {row.player_id for row in standings.final.rows} if standings.final else set()
    if len(seated) > 1 and seated == set(finalists(standings)):
        return
    with transaction.atomic():
        tournament = lock(tournament)
        assert tournament.final_id
        with locked(tournament.final_id, now) as final:
            if not final.is_lobby:
                return
            best = finalists(table(tournament, now))
            if 2 <= len(best) <= MOST_RACERS:
                finals.seat_finalists(final.race, best, now)
            else:
                finals.close_room(final.race, now)
