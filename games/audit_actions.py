from django.utils.translation import gettext_lazy as _

from accounts.audit_actions import Action

SAW_DEAL = Action("saw_deal", _("Saw the deal"))
REROLLED = Action("rerolled", _("Re-rolled"))
CHOSE_SEED = Action("chose_seed", _("Chose the seed"))
SET_TITLE = Action("set_title", _("Set the title"), _("Title: %(title)s."))
VOIDED = Action("voided", _("Voided"))
SWITCHED_ON = Action("switched_on", _("Switched on"))
SWITCHED_OFF = Action("switched_off", _("Switched off"))
