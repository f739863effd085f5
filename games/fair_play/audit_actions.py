from django.utils.translation import gettext_lazy as _

from accounts.audit_actions import Action

APPROVED = Action("approved", _("Approved"))
DISQUALIFIED = Action("disqualified", _("Disqualified"))
