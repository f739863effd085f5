"""Web Push messages that a player has asked for."""
