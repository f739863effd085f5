from django.utils.translation import gettext_lazy as _

from accounts.audit_actions import Action

RECOMPUTED_DAY = Action("recomputed_day", _("Recomputed a day"))
RECOMPUTED_SEASON = Action("recomputed_season", _("Recomputed a season"), _("Period: %(period)s."))
EXPORTED_CSV = Action("exported_csv", _("Exported CSV"))
