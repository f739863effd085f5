"""Ratings from races, the ladder, and head-to-head records."""
