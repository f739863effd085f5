"""The referee: signs, reports, verdicts and the queue, for a game of any occasion."""
