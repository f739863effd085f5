"""What the apps above may hear. All but the last are sent inside the transaction that made it true.

On SQLite a day is settled in many short transactions, so a receiver of challenge_closed must be
safe to run again.
"""

from django.dispatch import Signal

# session: an attempt at a daily that has just been won or ended.
daily_finished = Signal()
# session, now: an attempt at a daily that has just begun, or ceased, to count by a verdict.
daily_judged = Signal()
# challenge, now: a day being settled. Its open games were ended together, without daily_finished.
challenge_closed = Signal()
# challenge: a day that has just been voided.
challenge_voided = Signal()
# ms: so much of the server's waits has come off some games' clocks for good.
time_given_back = Signal()
