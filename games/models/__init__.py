from games.models.challenges import VARIANT_CHOICES, Challenge, DailySwitch, Exposure
from games.models.sessions import (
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
    "VARIANT_CHOICES",
    "VERDICTS_THAT_BAR",
    "VERDICTS_THAT_COUNT",
    "Action",
    "Challenge",
    "DailySwitch",
    "Exposure",
    "GameSession",
    "Status",
    "StoredSummary",
    "Verdict",
    "new_disguise",
]
