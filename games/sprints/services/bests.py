"""Keeping each player's rows on the boards in line with their runs."""

from datetime import datetime

from accounts.models import Player
from games.sprints import selectors
from games.sprints.models import Best


def lock(player_id: int) -> Player | None:
    """Whatever changes a player's bests, or deletes their runs, takes this lock first."""
    return Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()


def refresh(player_id: int, variant_id: str, now: datetime) -> None:
    """Call it inside a transaction. It writes only the rows that differ."""
    if not (player := lock(player_id)):
        return
    runs = list(selectors.counting_runs(player_id, variant_id))
    stored = {(b.period, b.start): b for b in player.sprint_bests.filter(variant=variant_id)}
    for period, start in selectors.open_boards(now):
        run = next((run for run in runs if selectors.is_on(run, period, start)), None)
        best = stored.get((period, start))
        if best and not run:
            best.delete()
        elif run and not (best and best.run_id == run.pk):
            assert run.reached_at
            Best(
                pk=best.pk if best else None,
                player=player,
                variant=variant_id,
                period=period,
                start=start,
                run=run,
                cleared=run.session.cleared,
                reached_at=run.reached_at,
                listed=player.is_active and not player.is_guest,
            ).save()


def follow_ban(player: Player) -> None:
    if current := lock(player.pk):
        current.sprint_bests.update(listed=current.is_active and not current.is_guest)


def merge(guest: Player, account: Player, now: datetime) -> None:
    variant_ids = set(guest.runs.values_list("variant", flat=True))
    guest.sprint_bests.all().delete()
    guest.runs.update(player=account, is_tidied=False)
    for variant_id in variant_ids:
        refresh(account.pk, variant_id, now)
