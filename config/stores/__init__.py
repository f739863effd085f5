"""Back ends for the database, the cache and the job queue."""
