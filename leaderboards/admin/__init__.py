from leaderboards.admin import results, tables  # noqa: F401
