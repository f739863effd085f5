"""Posting one message to a chat service, through Apprise."""

import logging
import re
from importlib import import_module
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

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


class NotPosted(Exception):
    """With the cause, and without the address."""


def inert(text: object) -> str:
    """Someone's words, such that they ping nobody and become no markup or link."""
    return " ".join(str(text).split()).translate(INERT)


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
    # Apprise says why only in its log.
    with _apprise().LogCapture(level=logging.WARNING, fmt="%(message)s") as log:
        found = _plugin(address)
        if found is not None and found.notify(body=text):
            return
        cause = " ".join(log.getvalue().split()) or "The service did not take it."
    for secret in re.findall(r"[\w-]{8,}", address):
        cause = cause.replace(secret, "…")
    raise NotPosted(cause[:300])


def _plugin(address: str) -> Any:
    apprise = _apprise()
    # No pictures, since those would be fetched from Apprise's own site.
    asset = apprise.AppriseAsset(
        app_id="Tens", app_desc="Tens", image_url_mask="", image_url_logo="", image_path_mask=""
    )
    return apprise.Apprise.instantiate(address, asset)


def _apprise() -> Any:
    """Loaded on first use, since it is large and most sites have no channel."""
    return import_module("apprise")
