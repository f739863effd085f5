"""The `tens` command, and manage.py."""

import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    try:
        # Django would swallow a bad setting here and report an unknown command instead.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as problem:
        sys.exit(f"Tens cannot start: {problem}")
    execute_from_command_line()
