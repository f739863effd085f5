"""What the apps above may hear. Each is sent inside the transaction that made it true.

On SQLite a day is settled in many short transactions, so a receiver of challenge_closed must be
safe to run again.
"""

from django.dispatch import Signal

# session: a game that has just been won or ended.
game_finished = Signal()
# session: the same, where it was an attempt at a daily.
daily_finished = Signal()
# session: a racer's game that has just changed. A move that does not finish a game needs no
# transaction, so this one may come just after the commit.
racer_moved = Signal()
# challenge, now: a day being settled. Its open games were ended together, without game_finished.
challenge_closed = Signal()
# challenge: a day that has just been voided.
challenge_voided = Signal()
