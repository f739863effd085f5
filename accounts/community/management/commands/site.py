from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.community.models import Site
from accounts.community.services.site import change


class Command(BaseCommand):
    help = "Set the site's name, who may join, and the dailies' disguise; then print them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--name")
        parser.add_argument("--access", type=str.lower, choices=["open", "members"])
        parser.add_argument(
            "--disguise", type=str.lower, choices=["on", "off"], help="For dailies not yet open."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        fields: dict[str, object] = {}
        if options["name"] is not None:
            fields["name"] = _checked_name(options["name"])
        if options["access"]:
            fields["members_only"] = options["access"] == "members"
        if options["disguise"]:
            fields["disguises_dailies"] = options["disguise"] == "on"
        site = change(None, **fields)
        self.stdout.write(f"name: {site.name}")
        self.stdout.write(f"access: {'members' if site.members_only else 'open'}")
        self.stdout.write(f"disguise: {'on' if site.disguises_dailies else 'off'}")


def _checked_name(typed: str) -> str:
    try:
        return str(Site._meta.get_field("name").clean(" ".join(typed.split()), None))
    except ValidationError as problem:
        raise CommandError(f"--name: {problem.messages[0]}") from None
