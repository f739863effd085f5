from leaderboards.models.entries import Entry, FinalRank, PaceCheck, Tally
from leaderboards.models.leagues import Championship, League, Membership
from leaderboards.models.seasons import Season, Standing
from leaderboards.models.vacancies import Vacancy

__all__ = [
    "Championship",
    "Entry",
    "FinalRank",
    "League",
    "Membership",
    "PaceCheck",
    "Season",
    "Standing",
    "Tally",
    "Vacancy",
]
