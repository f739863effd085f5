"""What every request passes through: proxy headers, errors, logs, metrics and health."""
