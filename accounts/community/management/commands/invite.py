from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from accounts.community.invitation_form import InvitationForm
from accounts.community.services import members
from core.links import link_to
from core.validators import is_loopback


class Command(BaseCommand):
    help = "Print a new invitation link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", default=members.USUAL_DAYS, help="Until it expires.")
        parser.add_argument("--uses", help="How many may join by it. No limit if left out.")

    def handle(self, *args: Any, **options: Any) -> None:
        form = InvitationForm({"days": options["days"], "most_uses": options["uses"]})
        for field, problems in form.errors.items():
            raise CommandError(f"--{field.removeprefix('most_')}: {problems[0]}")
        invitation = members.invite(None, timezone.now(), **form.cleaned_data)
        link = link_to("site-invitation", invitation.secret)
        self.stdout.write(link)
        if is_loopback(link):
            self.stderr.write("It works only on this computer, until TENS_PUBLIC_URL is set.")
