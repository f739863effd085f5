"""Old import paths, which programs written against an earlier release may still use."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Each old module, and the one or more that now hold its names.
MOVED = {
    "accounts.admin.jobs": ["accounts.admin.operations"],
    "accounts.rows": ["accounts.prepared_sql"],
    "config.cache": ["config.stores.cache"],
    "config.edge": ["config.http.proxy_headers", "config.http.compression"],
    "config.errors": ["config.http.errors"],
    "config.health": ["config.http.health"],
    "config.listening": ["config.hosting.listening"],
    "config.logs": ["config.http.logs"],
    "config.metrics": ["config.http.metrics"],
    "config.parsers": ["config.http.parsers"],
    "config.postgresql": ["config.stores.postgresql"],
    "config.postgresql.base": ["config.stores.postgresql.base"],
    "config.preloaded": ["config.hosting.preloaded"],
    "config.processes": ["config.hosting.processes"],
    "config.schema": ["config.http.schema"],
    "config.static_files": ["config.hosting.static_files"],
    "config.supervisor": ["config.hosting.supervisor"],
    "games.services.unlocked": ["games.services.session_rows"],
    "leaderboards.fair_play": ["games.fair_play"],
}


class MovedModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *ignored: Any) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        homes = [import_module(name) for name in MOVED[module.__name__]]
        if len(homes) == 1:
            # The very same module, so that a change made through either name is seen by both.
            sys.modules[module.__name__] = homes[0]
            return
        for home in homes:
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("_")})
