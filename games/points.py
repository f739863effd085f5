"""What a place is worth, in a daily, a tournament's round and a hosted room's heat."""

# For the winner.
FULL_POINTS = 100


def points_for(beaten: int, field: int) -> int:
    """`field` counts those who cleared a card. leaderboards/services/ranking.py has it in SQL."""
    return FULL_POINTS * (beaten + 1) // field
