"""Run by `tens shell` in any release, this prints all that programs may rely on, as JSON.

MODULES is set by the caller: None for the release's own, or an older release's to look up here.
"""

import ast
import inspect
import json
import re
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver
from drf_spectacular.generators import SchemaGenerator

import config
from config.celery import app

ROOT = Path(config.__file__).parents[1]
APPS = ("accounts", "config", "core", "frontend", "games", "leaderboards")
PROMISED = re.compile(r"config\.(?!management)|games\.engine|.*\.(models|services|selectors)\b")


def own_modules():
    """Each promised module, with the public names that it defines."""
    for file in (file for name in APPS for file in (ROOT / name).rglob("*.py")):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if PROMISED.match(module):
            yield module, [name for name in defined_in(file) if not name.startswith("_")]


def defined_in(file):
    for node in ast.parse(file.read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        for target in getattr(node, "targets", [getattr(node, "target", None)]):
            if isinstance(target, ast.Name) and target.id in ("app", "application"):
                yield target.id


def code(modules):
    for module, names in modules.items():
        try:
            found = import_module(module)
        except ImportError:
            continue
        for name in (name for name in names if hasattr(found, name)):
            value = getattr(found, name)
            yield f"name {module}.{name}"
            if inspect.isclass(value):
                public = (member for member in dir(value) if not member.startswith("_"))
                yield from (f"name {module}.{name}.{member}" for member in public)
            elif inspect.isfunction(value):
                yield from parameters(f"{module}.{name}", value)


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else place
        yield f"parameter {name} {place} {parameter.name}"
        if parameter.default is parameter.empty:
            yield f"required {name} {parameter.name}"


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


modules = globals().get("MODULES") or dict(own_modules())
app.loader.import_default_modules()
facts = {
    *code(modules),
    *routes(get_resolver().url_patterns),
    *api(),
    *commands(),
    *(f"setting {name}" for name in dir(settings) if re.fullmatch("[A-Z][A-Z_0-9]+", name)),
    *(f"task {name}" for name in app.tasks),
    *words_in_config("variable", r'"(TENS_[A-Z_]+|[A-Z]+_URL)"'),
    *words_in_config("metric", r'"(tens_[a-z_]+)"'),
}
print(json.dumps({"modules": modules, "facts": sorted(facts)}))
