from datetime import datetime
from statistics import median
from uuid import UUID

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.variants import Variant
from games.errors import SomeoneElsesGame
from leaderboards.progress.models import Checkpoint, Drill, Told
from leaderboards.progress.services.news import untold_badges


def drop_checkpoint(player_id: int) -> None:
    """For when a past result has changed."""
    Checkpoint.objects.bulk_create([Checkpoint(pk=player_id)], ignore_conflicts=True)
    Checkpoint.objects.filter(pk=player_id).update(through=None, generation=F("generation") + 1)


def merge(guest: Player, account: Player) -> None:
    guest.drills.update(player=account)
    drop_checkpoint(account.pk)
    if told := Told.objects.filter(player=guest).first():
        untold_badges(account, told.badges)


def record_drill(
    player: Player, id: UUID, variant: Variant, pattern: str, times_ms: list[int], at: datetime
) -> tuple[Drill, bool]:
    """Each id counts once. Returns the drill, and whether it is new."""
    facts = {"variant": variant.id, "pattern": pattern, "median_ms": round(median(times_ms))}
    drill, is_new = Drill.objects.get_or_create(facts | {"player": player, "at": at}, id=id)
    if drill.player_id != player.pk:
        raise SomeoneElsesGame(_("Another drill already has that id."))
    return drill, is_new
