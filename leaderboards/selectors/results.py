"""One finished game: who may see its result, and the figures that can be shared."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from games.engine.cards import PACK
from games.models import VERDICTS_THAT_COUNT, GameSession
from games.selectors.challenges import saw_deal_by
from games.selectors.sessions import sessions_of
from games.selectors.summaries import summary
from games.selectors.timelines import Pace
from leaderboards.models import Entry
from leaderboards.selectors.counting import Field

STRETCHES = 8
# Ranked, or unranked only for having been played as a guest.
PUBLIC = Q(listed=True) | Q(
    Q(as_guest=True) | Q(superseded=True),
    # Staff may have played as a guest, and logged in only after the day was settled.
    ~saw_deal_by("session__finished_at"),
    player__is_active=True,
    session__verdict__in=VERDICTS_THAT_COUNT,
)


@dataclass(frozen=True)
class Result:
    entry: Entry
    rank: int
    count: int
    # "quick", "even", "slow" or "unreached", for each eighth of the game.
    strip: list[str]


def shared_result(session_id: UUID, viewer: Player | None) -> Result | None:
    """Anyone with the link may see a public result, since its figures name no card."""
    entries = Entry.objects.select_related("player", "challenge", "session__challenge")
    entry = entries.filter(PUBLIC | Q(player=viewer), session=session_id).first()
    if entry is None:
        return None
    field = Field(entry.challenge)
    goal = entry.cleared if entry.won else len(PACK)
    strip = _strip(summary(entry.session).pace(), goal)
    return Result(entry, field.rank_of(entry), field.size + (not entry.listed), strip)


def own_finished(session_id: UUID, viewer: Player | None) -> GameSession | None:
    """To review, which only a game of one deal can be."""
    game = sessions_of(viewer).filter(pk=session_id, finished_at__isnull=False).first()
    return game if game and game.occasion.has_one_deal else None


def _strip(pace: Sequence[Pace], goal: int) -> list[str]:
    """Rates each eighth of the game by its time per card, against the player's own average."""
    marks = [goal * (stretch + 1) / STRETCHES for stretch in range(STRETCHES)]
    reached = [next((point for point in pace if point.cleared >= mark), None) for mark in marks]
    points = [point for point in reached if point and point.cleared]
    strip = []
    for start, end in zip([pace[0], *points], points, strict=False):
        usual_ms = points[-1].at_ms * (end.cleared - start.cleared) / points[-1].cleared
        took_ms = end.at_ms - start.at_ms
        strip.append(
            "quick" if took_ms <= usual_ms else "even" if took_ms <= 1.5 * usual_ms else "slow"
        )
    return strip + ["unreached"] * (STRETCHES - len(strip))
