"""Rooms, quick races and challenges: one fresh deal for several players."""
