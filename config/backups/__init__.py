"""Making, keeping and restoring backups: the embedded database's here, Compose's in dumps.sh."""
