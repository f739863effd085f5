"""Tournaments: rounds of one attempt each, standings, and an optional live final."""
