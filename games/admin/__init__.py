from games.admin import challenges, switches  # noqa: F401
