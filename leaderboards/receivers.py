from datetime import datetime
from typing import Any

from django.apps import apps
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils import timezone

from accounts import handlers
from accounts.models import Player
from accounts.signals import ban_changed, member_removed
from games.models import Challenge, GameSession
from games.signals import challenge_closed, challenge_voided, daily_finished, daily_judged
from leaderboards import roles
from leaderboards.models import Entry
from leaderboards.selectors import export
from leaderboards.services import entries, leagues, ranking


@receiver(daily_finished)
def record_result(session: GameSession, **kwargs: Any) -> None:
    entries.record_result(session)


@receiver(daily_judged)
def follow_verdict(session: GameSession, **kwargs: Any) -> None:
    entries.relist(Entry.objects.filter(session=session))


@receiver(challenge_closed)
def close_board(challenge: Challenge, now: datetime, **kwargs: Any) -> None:
    ranking.close_board(challenge, now)


@receiver(challenge_voided)
def withdraw_points(challenge: Challenge, **kwargs: Any) -> None:
    entries.new_edition(entries.lock_tally(challenge.pk))


@receiver(ban_changed)
def follow_ban(player: Player, **kwargs: Any) -> None:
    entries.relist_player(player, timezone.now())
    leagues.replace_banned_owner(player)


@receiver(member_removed)
def follow_removal(player: Player, **kwargs: Any) -> None:
    leagues.replace_removed_owner(player)


handlers.register(
    handlers.PlayerData(
        name="results",
        relations=(
            "leaderboards.Entry.player",
            "leaderboards.Standing.player",
            "leaderboards.FormerStanding.player",
        ),
        merge=entries.merge_results,
        export=export.results_to_export,
        erase_in_steps=entries.erase_results,
        erase=entries.erase_results,
    )
)
handlers.register(
    handlers.PlayerData(
        name="leagues",
        relations=("leaderboards.League.owner", "leaderboards.Membership.player"),
        export=export.exported_leagues,
        erase=leagues.leave_all,
    )
)
handlers.register(
    handlers.PlayerData(
        name="weeks_won",
        relations=("leaderboards.Championship.player",),
        export=export.exported_championships,
    )
)
post_migrate.connect(roles.ensure_groups, sender=apps.get_app_config("leaderboards"))
