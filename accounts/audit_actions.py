"""What the audit log records. Each app declares its own in a module of this name."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

BY_CODE: dict[str, "Action"] = {}


@dataclass(frozen=True)
class Action:
    # Stored, so it never changes.
    code: str
    label: StrOrPromise
    # Says what a record's `data` holds.
    note: StrOrPromise = ""

    def __post_init__(self) -> None:
        BY_CODE[self.code] = self


BANNED = Action("banned", _("Banned"))
UNBANNED = Action("unbanned", _("Unbanned"))
RENAMED = Action("renamed", _("Renamed"), _("They were %(old_name)s."))
SET_ROLES = Action("set_roles", _("Set roles"), _("Roles: %(roles)s."))
DELETED_AUTHENTICATOR = Action(
    "deleted_authenticator", _("Deleted an authenticator"), _("Kind: %(kind)s.")
)
MADE_PASSWORD_LINK = Action("made_password_link", _("Made a password link"))
USED_PASSWORD_LINK = Action("used_password_link", _("Their password link was used"))
ADDED_EMAIL = Action("added_email", _("Added an e-mail"))
CHANGED_EMAIL = Action("changed_email", _("Changed an e-mail"))
VERIFIED_EMAIL = Action("verified_email", _("Verified an e-mail"))
DELETED_EMAIL = Action("deleted_email", _("Deleted an e-mail"))
ADDED_GROUP = Action("added_group", _("Added a group"), _("Permissions: %(rights)s."))
CHANGED_GROUP = Action("changed_group", _("Changed a group"), _("Permissions: %(rights)s."))
DELETED_GROUP = Action("deleted_group", _("Deleted a group"), _("Members: %(members)d."))
SENT_MAIL_AGAIN = Action("sent_mail_again", _("Sent mail again"))
