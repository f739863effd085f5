from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

NOT_THE_SITE = ["benchmarks", "dist", "docs", "locale", "node_modules", "requirements", "tests"]
# The admin's text is marked, but nobody is asked to translate it.
THE_ADMIN = ["admin", "admin.py", "audit_actions.py", "dashboard.py", "*/templatetags/figures.py"]


class Command(makemessages.Command):
    help = "Brings every language's catalogues, for the server and the scripts, up to date."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # Line numbers and wrapping would make every change of the source one of the catalogues.
        parser.set_defaults(add_location="file", no_wrap=True, no_obsolete=True, domain=None)

    def handle(self, *args: Any, **options: Any) -> None:
        others = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        options["locale"] = options["locale"] or [to_locale(code) for code in others]
        options["ignore_patterns"] += [*NOT_THE_SITE, *THE_ADMIN]
        for domain in [options["domain"]] if options["domain"] else ["django", "djangojs"]:
            super().handle(*args, **options | {"domain": domain})
