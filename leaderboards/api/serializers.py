"""Shapes that several routes share."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from leaderboards.models import Standing
from leaderboards.selectors.boards import Bar, Row
from leaderboards.selectors.paging import Cursor


class RowSerializer(serializers.Serializer[Row]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="entry.player")
    won = serializers.BooleanField(source="entry.won")
    cleared = serializers.IntegerField(source="entry.cleared")
    score_ms = serializers.IntegerField(source="entry.score_ms")
    listed = serializers.BooleanField(
        source="entry.listed", help_text="If false, the rank is the one that it would have."
    )
    notice = serializers.CharField(
        source="entry.notice",
        allow_blank=True,
        help_text="Why it is held, disqualified or unranked.",
    )
    result = serializers.UUIDField(source="entry.session_id", help_text="Its id under results/.")


class BarSerializer(serializers.Serializer[Bar]):
    from_ms = serializers.IntegerField()
    to_ms = serializers.IntegerField(allow_null=True)
    players = serializers.IntegerField()
    mine = serializers.BooleanField()


class PagedSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    next = serializers.SerializerMethodField()

    def get_next(self, page: Any) -> str | None:
        return (
            self.context["request"].build_absolute_uri(f"?after={page.next}") if page.next else None
        )


class BoardSerializer(PagedSerializer):
    results = RowSerializer(source="rows", many=True)
    me = RowSerializer(allow_null=True)
    around = RowSerializer(many=True, help_text="The caller's row between its neighbours.")
    percentile = serializers.IntegerField(allow_null=True, help_text="Of the others, share beaten.")
    histogram = BarSerializer(many=True, help_text="The winners' scores.")


class StandingSerializer(serializers.Serializer[Standing]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    points = serializers.IntegerField()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()


class ProvisionalSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    results = StandingSerializer(source="rows", many=True, help_text="The first page.")
    me = StandingSerializer(allow_null=True)


class TableSerializer(PagedSerializer):
    results = StandingSerializer(source="rows", many=True)
    me = StandingSerializer(allow_null=True)
    provisional = serializers.SerializerMethodField(
        help_text="A week or month as it would be if today ended now. "
        "Null if that adds nothing, and after the first page."
    )

    @extend_schema_field(ProvisionalSerializer(allow_null=True))
    def get_provisional(self, table: Any) -> Any:
        found = self.context.get("provisional")
        return found and ProvisionalSerializer(found).data


class PageSerializer(serializers.Serializer[Any]):
    after = serializers.CharField(required=False, help_text="From the `next` link.")

    def validate_after(self, text: str) -> Cursor:
        try:
            return Cursor.parse(text)
        except ValueError:
            raise serializers.ValidationError(
                _("That is not a page of the table: follow the `next` link.")
            ) from None
