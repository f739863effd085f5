"""Telling those who have played a challenge how they stand, as others finish it."""

from accounts.models import Notice, Player
from accounts.services import notices
from games.races import signals
from games.races.models import Race
from games.races.standings import Standings


def tell_finishers(standings: Standings, new_seat_ids: list[int]) -> None:
    race = standings.race
    ranks = {placing.seat.player_id: placing.rank for placing in standings.placings if placing.rank}
    for player in Player.objects.filter(pk__in=ranks if len(ranks) > 1 else []):
        withdraw(player, race)
        code, rank = Notice.Code.CHALLENGE_ANSWERED, ranks[player.pk]
        notices.leave(player, code, race=str(race.id), rank=rank, count=len(ranks))
    finishers = [placing.seat for placing in standings.placings if placing.rank]
    if earlier := [seat.player_id for seat in finishers if seat.id not in new_seat_ids]:
        signals.challenge_answered.send(Race, race=race, player_ids=earlier)


def withdraw(player: Player, race: Race) -> None:
    """For when the player has seen their rank, or there is a newer one."""
    code = Notice.Code.CHALLENGE_ANSWERED
    for notice in player.notices.filter(code=code, data__race=str(race.id)):
        notice.delete()
