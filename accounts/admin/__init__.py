from accounts.admin import audit, players  # noqa: F401
