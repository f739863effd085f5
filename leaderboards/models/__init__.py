from leaderboards.models.entries import Entry, FinalRank, Report, Tally, Verdict
from leaderboards.models.leagues import League, Membership
from leaderboards.models.ratings import Rating, RatingChange
from leaderboards.models.seasons import Season, Standing

__all__ = [
    "Entry",
    "FinalRank",
    "League",
    "Membership",
    "Rating",
    "RatingChange",
    "Report",
    "Season",
    "Standing",
    "Tally",
    "Verdict",
]
