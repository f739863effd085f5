"""Notices to a tournament's entrants."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.db.models import F, Value
from django.db.models.functions import JSONObject

from accounts.models import Notice, Player
from accounts.services import notices
from core.bulk_rows import insert_selected
from leaderboards.tournaments.models import Tournament


def tell(players: Iterable[Player], code: Notice.Code, about: Tournament, **more: object) -> None:
    notices.leave_for_all(players, code, tournament=str(about.id), name=about.name, **more)


def tell_places(tournament: Tournament, now: datetime) -> None:
    """In one statement, since moves may be waiting for its transaction."""
    insert_selected(
        Notice,
        tournament.entrants.exclude(place=None),
        player_id=F("player"),
        code=Value(Notice.Code.TOURNAMENT_CONFIRMED.value),
        data=JSONObject(
            tournament=Value(str(tournament.id)), name=Value(tournament.name), place="place"
        ),
        at=Value(now),
    )


def take_back(tournament: Tournament, *codes: Notice.Code, **which: object) -> None:
    """Deletes unread notices that are no longer true."""
    Notice.objects.filter(code__in=codes, data__tournament=str(tournament.id), **which).delete()


def correct_places(tournament: Tournament, places: Mapping[int, int | None]) -> None:
    """In the notices of its results that are still unread."""
    code = Notice.Code.TOURNAMENT_CONFIRMED
    for notice in Notice.objects.filter(
        code=code, player__in=places, data__tournament=str(tournament.id)
    ):
        if (place := places[notice.player_id]) is None:
            notice.delete()
        elif place != notice.data["place"]:
            notice.data["place"] = place
            notice.save(update_fields=["data"])
