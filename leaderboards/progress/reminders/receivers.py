from typing import Any

from allauth.core import context
from django.apps import apps
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import handlers
from accounts.identity import guest_key
from accounts.models import Player
from accounts.signals import language_chosen, logins_ended, password_changed
from games.races.models import Race
from games.races.signals import challenge_answered
from leaderboards.progress.reminders.models import Reminder, Subscription
from leaderboards.progress.reminders.services import subscribing


@receiver(post_migrate, sender=apps.get_app_config("reminders"))
def make_signing_key(using: str, **kwargs: Any) -> None:
    subscribing.signing_key(using)


@receiver(challenge_answered)
def queue_answers(race: Race, player_ids: list[int], **kwargs: Any) -> None:
    Reminder.objects.filter(pk__in=player_ids, about_challenges=True).update(answered=race.id)


@receiver(logins_ended)
def forget_browsers(player: Player, **kwargs: Any) -> None:
    subscribing.switch_off(player)


@receiver(user_logged_out)
def forget_this_browser(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user:
        subscribing.forget_browser(user, guest_key(request))


@receiver(language_chosen)
def follow_language(player: Player, browser: str, language: str, **kwargs: Any) -> None:
    subscribing.note_language(player, browser, language)


@receiver(password_changed)
def forget_logged_out_browsers(player: Player, **kwargs: Any) -> None:
    subscribing.forget_other_browsers(player, context.request and guest_key(context.request))


def exported_reminders(player: Player) -> dict[str, Any]:
    wishes = Reminder.objects.filter(player=player)
    browsers = Subscription.objects.filter(reminder__player=player)
    return {
        "wishes": wishes.values("hour", "zone", "about_challenges", "reminded_at").first(),
        "browsers": list(browsers.values_list("endpoint", flat=True)),
    }


handlers.register(
    handlers.PlayerData(
        name="reminders",
        relations=("reminders.Reminder.player",),
        merge=subscribing.merge,
        export=exported_reminders,
    )
)
