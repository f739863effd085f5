"""What the rooms of this app may hear. Each is sent inside the transaction that made it true."""

from django.dispatch import Signal

# entry: a result on which a moderator has just given a verdict.
result_judged = Signal()
