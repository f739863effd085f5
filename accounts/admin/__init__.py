from accounts.admin import access, audit, mail, players  # noqa: F401
