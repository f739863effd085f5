"""On a drill's PYTHONPATH, this moves the clock of every process that it starts."""

import os
import time

import time_machine

time_machine.travel(time.time() + float(os.environ["CLOCK_SHIFT_SECONDS"])).start()
