"""The rules of the games. Standard library only: no clock, no I/O, no randomness."""
