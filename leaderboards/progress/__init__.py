"""How a player is getting on: streaks, badges, coaching, friends and news."""
