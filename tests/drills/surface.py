"""Run by `tens shell` in any release, this prints the names that programs may rely on, as JSON."""

import json
import re
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.urls import get_resolver
from drf_spectacular.generators import SchemaGenerator

import config

ROOT = Path(config.__file__).parents[1]
APPS = ("accounts", "config", "core", "frontend", "games", "leaderboards")


def routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, route)
        # An older route lists the admin's apps, which may grow.
        elif "app_label" not in route:
            yield f"route {route}"


def api():
    schema = SchemaGenerator().get_schema(public=True)
    for path, methods in schema["paths"].items():
        yield from (f"api {method} {path}" for method in methods)
    for name, shape in schema["components"]["schemas"].items():
        yield from (f"field {name}.{field}" for field in shape.get("properties", ()))


def commands():
    for name, owner in get_commands().items():
        if owner in APPS:
            for action in load_command_class(owner, name).create_parser("tens", name)._actions:
                yield from (f"command {name} {flag}" for flag in action.option_strings or [""])


def words_in_config(kind, pattern):
    for file in (ROOT / "config").rglob("*.py"):
        yield from (f"{kind} {word}" for word in re.findall(pattern, file.read_text()))


facts = {
    *routes(get_resolver().url_patterns),
    *api(),
    *commands(),
    *words_in_config("variable", r'"(TENS_[A-Z_]+|[A-Z]+_URL)"'),
    *words_in_config("metric", r'"(tens_[a-z_]+)"'),
}
print(json.dumps(sorted(facts)))
