from accounts.admin import access, audit, players  # noqa: F401
