from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.errors import Refusal
from games.fair_play.errors import NoSuchGame, NotAPlayer
from games.fair_play.selectors import may_report
from games.fair_play.services.screening import open_file
from games.models import Verdict
from games.selectors.sessions import finished_game

NOT_REPORTABLE = _("Only another player's finished game, with a place, can be reported.")


@transaction.atomic
def report(reporter: Player | None, session_id: UUID, reason: str, now: datetime) -> None:
    """Each player's report of a game counts once."""
    game = finished_game(session_id)
    if (
        game
        and game.verdict == Verdict.DISQUALIFIED
        and not game.occasion.is_private_from(reporter)
    ):
        raise Refusal(_("That game has been disqualified already."))
    if game is None or not (game.player == reporter or game.occasion.is_open_to(reporter)):
        raise NoSuchGame(_("No result has that id."))
    if reporter is None:
        raise NotAPlayer(_("Only players can report a result: play a game, or log in."))
    if not may_report(reporter, game):
        raise Refusal(NOT_REPORTABLE)
    review = open_file(game)
    if review.reports.get_or_create(reporter=reporter, defaults={"reason": reason, "at": now})[1]:
        review.is_waiting = True
        review.save(update_fields=["is_waiting"])


def merge_reports(guest: Player, account: Player) -> None:
    guest.game_reports.filter(review__reports__reporter=account).delete()
    guest.game_reports.update(reporter=account)
