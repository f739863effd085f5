"""The rules of the seven games. Standard library only: no clock, no I/O, no randomness."""
