"""The processes of a site: the front door, the worker, and what keeps them running."""
