from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from frontend.chosen_game import remembers_game
from games import days
from games.engine.variants import HEADLINE, Variant
from games.models import Challenge
from games.months import Month, month_of_challenges
from games.selectors.challenges import opened_challenges
from leaderboards.periods import Period


@require_safe
@remembers_game
def archive(request: HttpRequest, variant: Variant = HEADLINE) -> HttpResponse:
    now = timezone.now()
    settled = opened_challenges(now).filter(variant=variant.id).exclude(settled_at=None)
    month = month_of_challenges(request, settled, days.day_at(now))
    context = {
        "variant": variant,
        "month": month,
        "any": settled.exists(),
        "today": days.day_at(now),
        "noted_days": noted_days(variant, month, now),
    }
    return render(request, "archive.html", context)


def noted_days(variant: Variant, month: Month, now: datetime) -> QuerySet[Challenge]:
    """The month's dailies that have a title or are void, for which a calendar has no room."""
    in_month = opened_challenges(now).filter(
        variant=variant.id, date__gte=month.first, date__lt=Period.MONTH.next_start(month.first)
    )
    return in_month.exclude(title="", void_reason="").order_by("date")
