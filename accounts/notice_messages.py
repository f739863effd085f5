"""Putting a player's notices into words, as messages on their next page."""

from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.models import Player
from accounts.services import notices


def show_notices(request: HttpRequest, player: Player) -> None:
    for notice in notices.take(player):
        sentence = render_to_string(f"notices/{notice.code}.html", notice.data | {"player": player})
        messages.info(request, sentence, extra_tags="notice")
