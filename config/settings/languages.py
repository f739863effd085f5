"""The languages that the site speaks. docs/developing/translating.md says how to add one."""

from pathlib import Path

LANGUAGE_CODE = "en"
# Each in its own name, as the chooser shows them.
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pl", "Polski"),
    ("pt-br", "Português (Brasil)"),
    ("ar", "العربية"),
    ("ja", "日本語"),
    ("zh-hans", "简体中文"),
]
# One catalogue for all apps. Named here, it goes before those of Django and the libraries.
LOCALE_PATHS = [Path(__file__).parents[1] / "locale"]
FORMAT_MODULE_PATH = "config.formats"
LANGUAGE_COOKIE_NAME = "tens_language"
