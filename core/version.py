"""Tens's own version. The package's metadata is built from this line."""

VERSION = "3.0.0"
