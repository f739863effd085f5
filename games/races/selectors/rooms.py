"""Which of a room's races its link leads to. It never leads a racer to a new seat."""

from accounts.models import Player
from games.races.models import Kind, Race, Role
from games.races.selectors import races
from games.races.standings import Phase, Standings, State


def race_to_show(linked: Standings, viewer: Player | None) -> Race:
    race = linked.race
    if not race.is_live or _has_game_to_play(linked, viewer):
        return race
    room = Race.objects.filter(room=race.room).order_by("number")
    unsettled = list(room.filter(number__gt=race.number, settled_at=None))
    later = races.standings_of(unsettled, linked.now)
    if own_game := next((each for each in later if _has_game_to_play(each, viewer)), None):
        return own_game.race
    if linked.seat_of(viewer.pk if viewer else None):
        return race
    played = room.filter(
        racers__player=viewer, racers__role=Role.RACING, racers__session__isnull=False
    )
    if viewer and (last_played := played.last()):
        # Its result offers the rematch.
        return last_played if linked.takes_newcomers or not race.starts_at else race
    if linked.phase != Phase.FINISHED or race.kind != Kind.ROOM:
        return race
    return next((each.race for each in later if each.phase != Phase.FINISHED), race)


def _has_game_to_play(standings: Standings, player: Player | None) -> bool:
    own = standings.placing_of(player.pk if player else None)
    return own is not None and own.state in (State.READY, State.PLAYING)
