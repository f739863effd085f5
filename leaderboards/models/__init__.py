from leaderboards.models.entries import Entry, FinalRank, PaceCheck, Tally
from leaderboards.models.leagues import Championship, League, LeagueWeek, Membership
from leaderboards.models.seasons import FormerStanding, Season, Standing
from leaderboards.models.vacancies import Vacancy

__all__ = [
    "Championship",
    "Entry",
    "FinalRank",
    "FormerStanding",
    "League",
    "LeagueWeek",
    "Membership",
    "PaceCheck",
    "Season",
    "Standing",
    "Tally",
    "Vacancy",
]
