"""A league's room, which is the same for every member who asks while it is open."""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from games.engine.variants import Variant
from games.races.models import Kind, Race
from games.races.services import opening
from games.services.publishing import winnable_seed
from leaderboards.models import League
from leaderboards.selectors.leagues import waiting_room


def race_league(player: Player, league: League, variant: Variant, now: datetime) -> Race:
    seed = winnable_seed(variant)
    with transaction.atomic():
        opening.lock_opener(player)
        league = League.objects.select_for_update(no_key=True).get(pk=league.pk)
        room = waiting_room(league, player, now)
        if room and room.race.variant == variant.id:
            return room.race
        league.race = opening.open_race(player, Kind.ROOM, variant, seed, now)
        league.save(update_fields=["race"])
        return league.race
