"""How many people play, and how many come back."""
