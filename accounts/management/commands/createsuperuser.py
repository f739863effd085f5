import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    """Django's, except that --noinput does not insist on an e-mail, which is optional here."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["interactive"] and options["email"] is None:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        super().handle(*args, **options)
