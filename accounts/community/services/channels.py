"""The chat channels that staff set up. No record of a change holds a channel's address."""

from datetime import datetime

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.community import audit_actions, chat, selectors
from accounts.community.models import Destination
from accounts.community.services import posting
from accounts.models import Player
from accounts.services import audit


@transaction.atomic
def record_change(actor: Player, channel: Destination, *, is_new: bool) -> None:
    action = audit_actions.ADDED_CHANNEL if is_new else audit_actions.CHANGED_CHANNEL
    audit.record(actor, action, channel, topics=", ".join(channel.topics))


@transaction.atomic
def send_test(actor: Player, channel: Destination, now: datetime) -> None:
    site = selectors.stored_site()
    with translation.override(site.language):
        text = _("This is a test from %(site)s.") % {"site": chat.inert(site.name)}
    # One a minute, however often the button is pressed.
    key = f"test:{now:%Y-%m-%dT%H:%M}"
    if not channel.posts.filter(key=key).exists():
        posting.queue([channel], key, text, now)
        audit.record(actor, audit_actions.TESTED_CHANNEL, channel)
