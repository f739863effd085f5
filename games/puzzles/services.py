from collections.abc import Iterable
from datetime import datetime
from functools import reduce

from django.db.models.functions import Least
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.errors import Refusal
from games.engine import rules
from games.engine.moves import Move
from games.puzzles.catalogue import Puzzle
from games.puzzles.models import Solve


class NotSolved(Refusal):
    code, status = "not_solved", 422


def check(puzzle: Puzzle, line: Iterable[Move]) -> None:
    if not reduce(rules.play, line, puzzle.position).won:
        raise NotSolved(_("Those moves leave cards on the table."))


def record(player: Player, puzzle_id: str, at: datetime, *, is_clean: bool) -> bool:
    """Keeps the earliest time and the better mark, in any order. True if it is new."""
    facts = {"solved_at": at, "is_clean": is_clean}
    solve, is_new = Solve.objects.get_or_create(facts, player=player, puzzle=puzzle_id)
    if not is_new:
        better = {"is_clean": True} if is_clean else {}
        Solve.objects.filter(pk=solve.pk).update(solved_at=Least("solved_at", at), **better)
    return is_new


def merge(guest: Player, account: Player) -> None:
    both = guest.solves.filter(puzzle__in=account.solves.values("puzzle"))
    for solve in both:
        record(account, solve.puzzle, solve.solved_at, is_clean=solve.is_clean)
    both.delete()
    guest.solves.update(player=account)
