from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import Player
from core.bulk_work import in_pages
from core.snapshots import snapshot
from games.fair_play.models import Review
from leaderboards.selectors.seasons import lines_of
from leaderboards.selectors.vacancies import day_rank, season_rank

PAGE_SIZE = 500


def results_to_export(player: Player) -> dict[str, Iterator[Any]]:
    days = player.entries.order_by("challenge__date", "challenge__variant", "pk").values(
        *("won", "cleared", "score_ms", "listed"),
        verdict=F("session__verdict"),
        signs=F("session__review__signs"),
        date=F("challenge__date"),
        variant=F("challenge__variant"),
        final_rank=day_rank(),
        points=F("final__points"),
    )
    seasons = [
        lines.order_by("season").values(
            *("points", "played", "wins"),
            closed_up=season_rank(),
            variant=F("season__variant"),
            period=F("season__period"),
            start=F("season__start"),
        )
        for lines in lines_of(player)
    ]
    with snapshot():
        # A query cannot give a value the name of a field.
        ranked = [{"rank": row.pop("closed_up"), **row} for rows in seasons for row in rows]
    worded = (
        row | {"signs": " ".join(Review(signs=row["signs"] or []).sign_labels)}
        for row in in_pages(days, PAGE_SIZE)
    )
    return {"days": worded, "seasons": iter(ranked)}


def exported_leagues(player: Player) -> list[dict[str, Any]]:
    return [
        {"name": m.league.name, "joined_at": m.joined_at, "owner": m.league.owner_id == player.pk}
        for m in player.memberships.select_related("league").order_by("pk")
    ]


def exported_championships(player: Player) -> Iterator[Any]:
    crowns = player.championships.order_by("pk")
    week = {"variant": F("season__variant"), "monday": F("season__start")}
    return in_pages(crowns.values("points", league_name=F("league__name"), **week))
