"""The ground floor: what knows nothing of cards or players."""
