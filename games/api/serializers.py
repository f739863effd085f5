from functools import cache
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from games.api.fields import DeckField, MoveField, VariantField
from games.engine.cards import PACK
from games.engine.moves import UNDO
from games.models import OCCASIONS, Challenge, GameSession, Status

MOST_MOVES_A_REQUEST = 200


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField(help_text="A sentence that names the cause.")


class ChallengeSerializer(serializers.Serializer[Challenge]):
    date = serializers.DateField()
    variant = VariantField()
    title = serializers.CharField(allow_blank=True)
    void_reason = serializers.CharField(allow_blank=True, help_text="Empty unless it is void.")
    disguised = serializers.BooleanField(help_text="Each player has other cards in other places.")
    difficulty = serializers.IntegerField(help_text="From 1, the easiest, to 7.")
    difficulty_name = serializers.CharField(source="get_difficulty_display")
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField(help_text="No attempt begins from then on.")
    deadline = serializers.DateTimeField(help_text="No move is accepted from then on.")
    commitment = serializers.CharField(help_text="The SHA-256 of DATE:VARIANT:SEED.")
    seed = serializers.CharField(source="public_seed", allow_null=True)


class ChallengeListSerializer(serializers.Serializer[Any]):
    results = ChallengeSerializer(many=True)


class SessionSerializer(serializers.Serializer[GameSession]):
    id = serializers.UUIDField()
    variant = VariantField()
    kind = serializers.CharField(
        help_text="What it belongs to: `daily`, `race`, `round`, `sprint` or `practice`."
    )
    disguise = serializers.CharField(allow_null=True, help_text="Null unless its deal has one.")
    date = serializers.DateField(allow_null=True, help_text="Null unless it is a daily.")
    version = serializers.IntegerField()
    status = serializers.ChoiceField(Status.values)
    board = serializers.ListField(child=serializers.CharField(allow_null=True))
    piles = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        allow_null=True,
        help_text="Each pile's cards, top first. Null unless every card is face up.",
    )
    reserve = serializers.ListField(child=serializers.CharField())
    talon = serializers.IntegerField()
    cleared = serializers.IntegerField()
    undos = serializers.IntegerField()
    hints = serializers.IntegerField()
    hint = serializers.CharField(allow_null=True, help_text="If the last request asked for one.")
    hint_steps = serializers.IntegerField(
        allow_null=True,
        help_text="If the hint is `undo`, the moves to take back: 0 if the deal cannot be won.",
    )
    line = serializers.ListField(child=serializers.CharField(), help_text="The moves that stand.")
    dealt = serializers.ListField(child=serializers.CharField(), help_text="In deck order.")
    elapsed_ms = serializers.IntegerField()
    given_back_ms = serializers.IntegerField(
        help_text="The server's waits, which `elapsed_ms` and `score_ms` are without."
    )
    score_ms = serializers.IntegerField(allow_null=True)
    timed_out = serializers.BooleanField()

    def to_representation(self, session: GameSession) -> dict[str, Any]:
        position, occasion = session.game.position, session.occasion
        hint_kind, _space, steps = session.hint.partition(" ")
        is_way_back = hint_kind == UNDO.kind
        return {
            "id": str(session.id),
            "variant": session.variant,
            "kind": occasion.kind,
            "disguise": session.disguise or None,
            "date": occasion.day and occasion.day.isoformat(),
            "version": session.version,
            "status": session.status,
            "board": position.board,
            "piles": position.piles if position.variant.face_up else None,
            "reserve": position.reserve,
            "talon": len(position.talon),
            "cleared": session.cleared,
            "undos": session.undos,
            "hints": session.hints,
            "hint": hint_kind if is_way_back else session.hint or None,
            "hint_steps": int(steps or 1) if is_way_back else None,
            "line": session.line.split(",") if session.line else [],
            "dealt": session.deck_in_play[: len(PACK) - len(position.talon)],
            "elapsed_ms": session.elapsed_ms(timezone.now()),
            "given_back_ms": session.given_back_ms,
            "score_ms": session.score_ms,
            "timed_out": session.timed_out,
        }


class StaleVersionSerializer(ErrorSerializer):
    session = SessionSerializer()


class DailySerializer(serializers.Serializer[Any]):
    challenge = ChallengeSerializer()
    unranked = serializers.BooleanField(help_text="The caller, as staff, has seen this deal.")
    closes_in_ms = serializers.IntegerField(help_text="By the server's clock.")
    session = SessionSerializer(
        allow_null=True, help_text="Yesterday's attempt while it can be finished, or else today's."
    )


class StartSerializer(serializers.Serializer[Any]):
    variant = VariantField()
    daily = serializers.BooleanField(default=False)
    deck = DeckField(required=False, help_text="For practice. A fresh shuffle if left out.")

    def get_fields(self) -> dict[str, Any]:
        flags = [code for code, occasion in OCCASIONS.items() if occasion.starts_on_request]
        return super().get_fields() | {
            flag: serializers.BooleanField(default=False) for flag in flags
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Adds `occasion`: the one that was asked for and starts its own games, or None."""
        if attrs["daily"] and "deck" in attrs:
            raise serializers.ValidationError(_("A daily has its own deck: send daily or deck."))
        asked = [name for name, value in attrs.items() if name != "variant" and value]
        if len(asked) > 1:
            problem = _("Send only one of these: %(fields)s.") % {"fields": ", ".join(asked)}
            raise serializers.ValidationError(problem)
        occasion = OCCASIONS.get(asked[0]) if asked else None
        return attrs | {"occasion": occasion if occasion and occasion.starts_on_request else None}


class MovesSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="The session's version before these moves.")
    moves = serializers.ListField(
        child=MoveField(),
        min_length=1,
        max_length=MOST_MOVES_A_REQUEST,
        error_messages={
            "min_length": _("Send at least one move."),
            "max_length": _("A request may hold {max_length} moves at most."),
        },
    )


def validated(serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    return dict(shared(serializer).run_validation(data))


@cache
def shared(serializer: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """Kept, since making one is costly. run_validation() and to_representation() leave no state."""
    return serializer()
