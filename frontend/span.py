"""Which table a page shows, and the links to its neighbours."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from core.formats import dated
from games import days
from games.engine.variants import VARIANTS, Variant
from games.selectors.challenges import opened_challenges
from games.sprints.deals import SPRINT_VARIANTS
from leaderboards.periods import Period
from leaderboards.selectors.provisional import open_days

UrlFor = Callable[[Period, date, Variant], str]


@dataclass(frozen=True)
class Span:
    period: Period
    day: date
    variant: Variant
    url_for: UrlFor
    now: datetime

    @property
    def title(self) -> str:
        start = self.period.start(self.day)
        match self.period:
            case Period.DAY:
                return dated(start, "Friday 1 January")
            case Period.WEEK:
                return _("Week of %(day)s") % {"day": dated(start, "1 January")}
            case Period.MONTH:
                return dated(start, "January 2027")
        return _("All time")

    @property
    def url(self) -> str:
        """With the date in it, so that it means the same table after midnight."""
        return self.url_for(self.period, self.day, self.variant)

    @property
    def current_url(self) -> str:
        return self.url_for(self.period, days.day_at(self.now), self.variant)

    @property
    def is_current(self) -> bool:
        return self.period.start(self.day) == self.period.start(days.day_at(self.now))

    @cached_property
    def is_only_today_open(self) -> bool:
        """For a while after midnight, yesterday's points are not final either."""
        uncounted = open_days(self.variant, self.period, self.day)
        return all(challenge.date == days.day_at(self.now) for challenge in uncounted)

    @property
    def has_sprint(self) -> bool:
        return self.variant.id in SPRINT_VARIANTS

    @property
    def variants(self) -> list[tuple[Variant, str]]:
        return [(v, self.url_for(self.period, self.day, v)) for v in VARIANTS.values()]

    @property
    def periods(self) -> list[tuple[Period, str]]:
        return [(period, self.url_for(period, self.day, self.variant)) for period in Period]

    @property
    def earlier(self) -> str | None:
        return self._nearest("-date", date__lt=self.period.start(self.day))

    @property
    def later(self) -> str | None:
        return self._nearest("date", date__gte=self.period.next_start(self.day))

    def _nearest(self, order: str, **beyond: date) -> str | None:
        challenges = opened_challenges(self.now).filter(variant=self.variant.id, **beyond)
        day = challenges.order_by(order).values_list("date", flat=True).first()
        return self.url_for(self.period, day, self.variant) if day else None
