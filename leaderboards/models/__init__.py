from leaderboards.models.entries import Entry, FinalRank, Tally
from leaderboards.models.leagues import League, Membership
from leaderboards.models.seasons import Season, Standing

__all__ = ["Entry", "FinalRank", "League", "Membership", "Season", "Standing", "Tally"]
