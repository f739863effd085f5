"""Mail and posts to chat wait here for the worker, so that no request waits for their servers."""
