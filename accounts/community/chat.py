"""Posting one message to a chat service, through Apprise."""

import logging
import re
import sys
from importlib import import_module
from typing import Any, NoReturn, Self

import requests
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from urllib3.exceptions import ProtocolError

from accounts.community.models import PostError
from core.formats import isolated

# Apprise's classes for chat. Its others can read files, or send mail and text messages.
SERVICES = {
    "NotifySlack": "Slack",
    "NotifyDiscord": "Discord",
    "NotifyWorkflows": "Teams",
    "NotifyMatrix": "Matrix",
    "NotifyMattermost": "Mattermost",
    "NotifyGoogleChat": "Google Chat",
}
# Each service has its own markup and its own escapes, but none gives these forms a meaning.
FULL_WIDTH = 0xFEE0
INERT = {ord(mark): ord(mark) + FULL_WIDTH for mark in "@<>*_~`|[]#&\\:/"} | {ord("."): "\u2024"}
# For each call. Matrix takes five, and all must end before another worker may claim the post.
PATIENCE_SECONDS = 15
# What Discord's own apps give, and Apprise does not know.
DISCORD = "https://discord.com/api/"
DISCORDS_OTHER_FORMS = re.compile(r"(?i)^https://(ptb\.|canary\.)?discord(app)?\.com/api/(v\d+/)?")
DISCORD_THREAD = re.compile(r"[?&]thread_id=(\d+)")


class NotPosted(Exception):
    def __init__(self, code: PostError, detail: str = "") -> None:
        """`detail` is in Apprise's words, and without the address."""
        super().__init__(code)
        self.code, self.detail = code, detail


def inert(text: object) -> str:
    """Someone's words, such that they ping nobody and become no markup or link."""
    return isolated(" ".join(str(text).split()).translate(INERT))


def service_of(address: str) -> str:
    found = _plugin(address)
    if type(found).__name__ not in SERVICES:
        names = ", ".join(SERVICES.values())
        raise ValidationError(
            _("That is not the address of a channel at one of: %(services)s."),
            params={"services": names},
        )
    if getattr(found, "template", None):
        raise ValidationError(_("An address may not name a template."))
    return SERVICES[type(found).__name__]


def post(address: str, text: str) -> None:
    found = _plugin(address)
    if found is None:
        raise NotPosted(PostError.REFUSED)
    service = SERVICES[type(found).__name__]
    found.socket_read_timeout = PATIENCE_SECONDS
    if service == "Matrix":
        _only_post(found)
    elif service == "Slack":
        _send_as_plain_text(found, text)
    elif service == "Teams":
        # Its cards are Markdown, in which a single line break is a space.
        text = text.replace("\n", "\n\n")
    with _Trouble() as trouble:
        if found.notify(body=text):
            return
    detail = " ".join(trouble.warnings)
    for secret in re.findall(r"[\w-]{8,}", address):
        detail = detail.replace(secret, "…")
    raise NotPosted(_cause(trouble.last_error, service), detail[:300])


def _cause(error: BaseException | None, service: str) -> PostError:
    if not isinstance(error, requests.RequestException):
        return PostError.REFUSED
    was_cut_off = any(isinstance(part, ProtocolError) for part in error.args)
    # To Matrix, other calls come before the one with the message.
    held_it = service != "Matrix" or getattr(error.request, "method", "") == "PUT"
    if held_it and (was_cut_off or isinstance(error, requests.ReadTimeout)):
        return PostError.UNANSWERED
    return PostError.UNREACHABLE


def _only_post(matrix: Any) -> None:
    """Left to itself, Apprise does more than it was asked, and it has no option against most."""
    # With nowhere to keep keys, it would replace those of the token's device at every post.
    matrix.e2ee = False
    # It would make a room for a mistyped name, and an account for a mistyped password.
    matrix._register = lambda: False

    def refuse_room(name: str) -> NoReturn:
        raise NotPosted(PostError.NO_ROOM)

    matrix._room_create = refuse_room


def _send_as_plain_text(slack: Any, text: str) -> None:
    """Apprise sends an attachment, but Slack's notification shows a message's own text."""
    send = slack._send

    def send_text(url: str, payload: dict[str, Any], **more: Any) -> Any:
        if "attachments" in payload:
            payload = payload | {"attachments": [], "text": text, "mrkdwn": False}
        return send(url, payload, **more)

    slack._send = send_text


class _Trouble(logging.Handler):
    """Apprise says why it failed only in its log, which it writes while handling the error."""

    def __enter__(self) -> Self:
        self.warnings: list[str] = []
        self.last_error: BaseException | None = None
        logging.getLogger("apprise").addHandler(self)
        return self

    def __exit__(self, *problem: object) -> None:
        logging.getLogger("apprise").removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self.warnings.append(record.getMessage())
        self.last_error = sys.exception() or self.last_error


def _plugin(address: str) -> Any:
    apprise = _apprise()
    # No pictures, since those would be fetched from Apprise's own site.
    asset = apprise.AppriseAsset(
        app_id="Tens", app_desc="Tens", image_url_mask="", image_url_logo="", image_path_mask=""
    )
    found = apprise.Apprise.instantiate(DISCORDS_OTHER_FORMS.sub(DISCORD, address), asset)
    if type(found).__name__ == "NotifyDiscord" and (thread := DISCORD_THREAD.search(address)):
        found.thread_id = thread[1]
    return found


def _apprise() -> Any:
    """Loaded on first use, since it is large and most sites have no channel."""
    return import_module("apprise")
