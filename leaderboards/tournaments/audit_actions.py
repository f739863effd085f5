from django.utils.translation import gettext_lazy as _

from accounts.audit_actions import Action

MADE_TOURNAMENT = Action("made_tournament", _("Made a tournament"), _("Rounds: %(rounds)d."))
OPENED_FINAL = Action("opened_final", _("Opened the final"), _("Finalists: %(finalists)d."))
STARTED_FINAL = Action("started_final", _("Started the final"))
CONFIRMED = Action("confirmed", _("Confirmed the results"), _("Entrants: %(entrants)d."))
REOPENED = Action("reopened", _("Reopened the results"))
CANCELLED_TOURNAMENT = Action("cancelled_tournament", _("Cancelled a tournament"))
DISQUALIFIED_ENTRANT = Action("disqualified_entrant", _("Disqualified an entrant"))
RESTORED_ENTRANT = Action("restored_entrant", _("Restored an entrant"))
SAW_ROUND = Action("saw_round", _("Saw a round's deal"), _("Round %(number)d."))
CLOSED_ROUND = Action("closed_round", _("Closed a round early"), _("Round %(number)d."))
VOIDED_ROUND = Action("voided_round", _("Voided a round"), _("Round %(number)d."))
REPLACED_ROUND = Action("replaced_round", _("Replaced a round"), _("Round %(number)d."))
