"""What the apps above may hear. Each is sent inside the transaction that made it true."""

from django.dispatch import Signal

# race, now: the order of its racers is known. Sent again when it is settled, judged or cancelled.
race_decided = Signal()
# race, player_ids: a challenge has a new result, and these had played it before.
challenge_answered = Signal()
