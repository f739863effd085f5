from typing import Any

from rest_framework import serializers

from leaderboards.selectors import Board, Cursor, Row


class RowSerializer(serializers.Serializer[Row]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="entry.player")
    won = serializers.BooleanField(source="entry.won")
    cleared = serializers.IntegerField(source="entry.cleared")
    score_ms = serializers.IntegerField(source="entry.score_ms")
    listed = serializers.BooleanField(
        source="entry.listed", help_text="False for a guest: the rank is the one they would have."
    )


class BoardSerializer(serializers.Serializer[Board]):
    count = serializers.IntegerField()
    results = RowSerializer(source="rows", many=True)
    next = serializers.SerializerMethodField()
    me = RowSerializer(allow_null=True)

    def get_next(self, board: Board) -> str | None:
        request = self.context["request"]
        return request.build_absolute_uri(f"?after={board.next}") if board.next else None


class PageSerializer(serializers.Serializer[Any]):
    after = serializers.CharField(required=False, help_text="From the `next` link.")

    def validate_after(self, text: str) -> Cursor:
        try:
            return Cursor.parse(text)
        except ValueError as problem:
            raise serializers.ValidationError(str(problem)) from None
