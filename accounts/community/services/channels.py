"""The chat channels that staff set up. No record of a change holds a channel's address."""

from datetime import datetime

from django.db import transaction

from accounts.community import chat, selectors
from accounts.community.models import Destination
from accounts.community.services import posting
from accounts.models import Player
from accounts.services import audit


@transaction.atomic
def record_change(actor: Player, channel: Destination, *, is_new: bool) -> None:
    action = "Added a chat channel" if is_new else "Changed a chat channel"
    audit.record(actor, action, channel, ", ".join(channel.topics) or "No topics")


@transaction.atomic
def send_test(actor: Player, channel: Destination, now: datetime) -> None:
    text = f"This is a test from {chat.inert(selectors.stored_site().name)}."
    # One a minute, however often the button is pressed.
    posting.queue([channel], f"test:{now:%Y-%m-%dT%H:%M}", text, now)
    audit.record(actor, "Sent a test", channel, "To check the channel")
