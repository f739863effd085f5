from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.clock_text import exact_score_text
from games.fair_play.admin import LeadsToEvidence
from leaderboards.models import Entry


@admin.register(Entry)
class ResultAdmin(LeadsToEvidence):
    list_display = ("id", "player", "challenge", "outcome", "ranked")
    list_display_links = ("id", "player")
    list_filter = ("challenge__variant",)
    list_select_related = ("player", "challenge")
    search_fields = ("player__username",)
    ordering = ("-pk",)

    @admin.display(ordering="sort_key", description=_("Outcome"))
    def outcome(self, entry: Entry) -> str:
        if entry.won:
            return _("Won in %(score)s") % {"score": exact_score_text(entry.score_ms)}
        text = ngettext(
            "%(cards)d card in %(score)s", "%(cards)d cards in %(score)s", entry.cleared
        )
        return text % {"cards": entry.cleared, "score": exact_score_text(entry.score_ms)}

    @admin.display(boolean=True, ordering="listed", description=_("Ranked"))
    def ranked(self, entry: Entry) -> bool:
        return entry.listed
