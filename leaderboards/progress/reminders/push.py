"""Posting one encrypted message to a browser's push service, and to nothing else."""

import json
import logging
import re
from email.utils import parseaddr
from enum import Enum, auto
from importlib import import_module
from typing import NamedTuple, Self

from django.conf import settings
from django.utils import translation
from django_stubs_ext import StrOrPromise

from leaderboards.progress.reminders.models import Subscription

logger = logging.getLogger(__name__)
TIMEOUT_SECONDS = 5
# RFC 8030's answers for a subscription that has ended.
GONE = (404, 410)
PRIVATE_ENDINGS = {
    *("arpa", "corp", "example", "home", "internal", "intranet"),
    *("invalid", "lan", "local", "localdomain", "localhost", "test"),
}
# The domain is real, but set aside for examples, so nobody gets mail that was not meant for them.
NOBODY = "tens@example.com"


class Message(NamedTuple):
    # Lazy until they are worded for one reader.
    title: StrOrPromise
    body: StrOrPromise
    # The page that a tap opens.
    path: str
    # A later message with this tag replaces an earlier one.
    tag: str
    lifetime_seconds: int

    def worded_in(self, language: str) -> Self:
        with translation.override(language):
            return self._replace(title=str(self.title), body=str(self.body))


class Outcome(Enum):
    SENT = auto()
    GONE = auto()
    FAILED = auto()


def is_push_service(endpoint: str) -> bool:
    """By the text itself, so that no URL parser can be made to see another host in it."""
    origins = "|".join(settings.PUSH_SERVICES)
    return bool(re.fullmatch(rf"(?:{origins})/[\w\-.~%:/?=&+]+", endpoint, re.ASCII))


def send(subscription: Subscription, message: Message, private_key: str) -> Outcome:
    if not is_push_service(subscription.endpoint):
        return Outcome.GONE
    # Only the worker sends, and these would cost every web process a third of a second to load.
    pywebpush, requests = import_module("pywebpush"), import_module("requests")
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            pywebpush.webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                json.dumps(message._asdict()),
                vapid_private_key=private_key,
                vapid_claims={"sub": _contact()},
                ttl=message.lifetime_seconds,
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
        except (pywebpush.WebPushException, requests.RequestException) as error:
            status = getattr(error.response, "status_code", None)
            if status in GONE:
                return Outcome.GONE
            # The error's own text holds the endpoint, which is a secret.
            logger.warning("A push was not delivered: %s", status or type(error).__name__)
            return Outcome.FAILED
    return Outcome.SENT


def _contact() -> str:
    """Whom a push service may write to. Apple refuses an address that the internet cannot have."""
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    ending = re.search(r"@.+\.([a-z][a-z0-9-]+)$", address.lower())
    return f"mailto:{address if ending and ending[1] not in PRIVATE_ENDINGS else NOBODY}"
