from django.utils.translation import gettext_lazy as _

from accounts.audit_actions import Action

CANCELLED_RACE = Action("cancelled_race", _("Cancelled a race"))
