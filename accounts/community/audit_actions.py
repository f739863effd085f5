from django.utils.translation import gettext_lazy as _

from accounts.audit_actions import Action

ADDED_CHANNEL = Action("added_channel", _("Added a chat channel"), _("Topics: %(topics)s."))
CHANGED_CHANNEL = Action("changed_channel", _("Changed a chat channel"), _("Topics: %(topics)s."))
DELETED_CHANNEL = Action("deleted_channel", _("Deleted a chat channel"), _("Service: %(service)s."))
TESTED_CHANNEL = Action("tested_channel", _("Sent a test"))
SET_PROVIDER = Action("set_provider", _("Set an outside log-in"), _("Settings: %(settings)s."))
DELETED_PROVIDER = Action("deleted_provider", _("Deleted an outside log-in"), _("Kind: %(kind)s."))
INVITED = Action("invited", _("Made an invitation"), _("Days: %(days)s. Limit: %(limit)s."))
REVOKED_INVITATION = Action("revoked_invitation", _("Revoked an invitation"), _("Uses: %(uses)d."))
ADMITTED = Action("admitted", _("Admitted"))
REMOVED = Action("removed", _("Removed from the site"))
CHANGED_SITE = Action("changed_site", _("Changed the site"), _("New values: %(changes)s."))
