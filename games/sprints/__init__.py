"""Three-minute runs of one deal after another."""
