"""Mail waits here for the worker, so that no request waits for a mail server."""
