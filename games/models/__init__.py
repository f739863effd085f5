from games.models.challenges import VARIANT_CHOICES, Challenge, DailySwitch, Exposure
from games.models.jobs import JobRun
from games.models.sessions import Action, GameSession, Status

__all__ = [
    "VARIANT_CHOICES",
    "Action",
    "Challenge",
    "DailySwitch",
    "Exposure",
    "GameSession",
    "JobRun",
    "Status",
]
