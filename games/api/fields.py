"""Request fields that hand the engine's types to the views."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from games.engine.cards import parse_deck
from games.engine.errors import Malformed
from games.engine.moves import parse_move
from games.engine.variants import VARIANTS
from games.wording import worded


class VariantField(serializers.ChoiceField):
    default_error_messages = {
        "invalid_choice": format_lazy(_("Unknown variant: use {ids}."), ids=", ".join(VARIANTS))
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(list(VARIANTS), **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        return VARIANTS[super().to_internal_value(data)]


class MoveField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        try:
            return parse_move(super().run_validation(data))
        except Malformed as problem:
            raise serializers.ValidationError(worded(problem)) from None


class DeckField(serializers.ListField):
    child = serializers.CharField()

    def to_internal_value(self, data: Any) -> Any:
        try:
            return parse_deck(super().to_internal_value(data))
        except Malformed as problem:
            raise serializers.ValidationError(worded(problem)) from None
