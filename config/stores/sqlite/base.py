"""Django's SQLite backend, which would otherwise make a new database in place of a lost one."""

from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from config.stores import fitness


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        file = Path(conn_params["database"])
        if not (file.exists() and file.stat().st_size):
            fitness.refuse_if_lost(self.vendor)
        return super().get_new_connection(conn_params)
