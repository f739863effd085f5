from games.models.challenges import Challenge, DailySwitch, Exposure, variant_choices
from games.models.occasion import OCCASIONS, Deal, Occasion
from games.models.sessions import (
    DAILY,
    PRACTICE,
    VERDICTS_THAT_BAR,
    VERDICTS_THAT_COUNT,
    Action,
    GameSession,
    Status,
    StoredSummary,
    Verdict,
    new_disguise,
)

__all__ = [
    "DAILY",
    "OCCASIONS",
    "PRACTICE",
    "VERDICTS_THAT_BAR",
    "VERDICTS_THAT_COUNT",
    "Action",
    "Challenge",
    "DailySwitch",
    "Deal",
    "Exposure",
    "GameSession",
    "Occasion",
    "Status",
    "StoredSummary",
    "Verdict",
    "new_disguise",
    "variant_choices",
]
