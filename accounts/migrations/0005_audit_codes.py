from typing import Any

from django.db import migrations

CODES = {
    "Banned": "banned",
    "Unbanned": "unbanned",
    "Renamed": "renamed",
    "Set roles": "set_roles",
    "Deleted an authenticator": "deleted_authenticator",
    "Added an e-mail": "added_email",
    "Changed an e-mail": "changed_email",
    "Deleted an e-mail": "deleted_email",
    "Added a group": "added_group",
    "Changed a group": "changed_group",
    "Deleted a group": "deleted_group",
    "Sent mail again": "sent_mail_again",
    "Added a chat channel": "added_channel",
    "Changed a chat channel": "changed_channel",
    "Deleted a chat channel": "deleted_channel",
    "Sent a test": "tested_channel",
    "Set an outside log-in": "set_provider",
    "Deleted an outside log-in": "deleted_provider",
    "Made an invitation": "invited",
    "Revoked an invitation": "revoked_invitation",
    "Admitted": "admitted",
    "Removed from the site": "removed",
    "Changed the site": "changed_site",
    "Saw the deal": "saw_deal",
    "Re-rolled": "rerolled",
    "Chose the seed": "chose_seed",
    "Set the title": "set_title",
    "Voided": "voided",
    "Switched on": "switched_on",
    "Switched off": "switched_off",
    "Approved": "approved",
    "Disqualified": "disqualified",
    "Exported CSV": "exported_csv",
    "Made a tournament": "made_tournament",
    "Opened the final": "opened_final",
    "Started the final": "started_final",
    "Confirmed the results": "confirmed",
    "Reopened the results": "reopened",
    "Cancelled a tournament": "cancelled_tournament",
    "Disqualified an entrant": "disqualified_entrant",
    "Restored an entrant": "restored_entrant",
    "Saw a round's deal": "saw_round",
    "Closed a round early": "closed_round",
    "Voided a round": "voided_round",
    "Replaced a round": "replaced_round",
    "Cancelled": "cancelled_race",
    "Recomputed": "recomputed_day",
    "Approved a game": "approved",
}


def store_codes(apps: Any, editor: Any) -> None:
    records = apps.get_model("accounts", "AuditRecord").objects.using(editor.connection.alias)
    seasons = records.filter(action="Recomputed", subject__regex=", (week|month|all) ")
    seasons.update(action="recomputed_season")
    for label, code in CODES.items():
        records.filter(action=label).update(action=code)
    records.filter(former_actor="(the command line)").update(former_actor="")
    records.filter(reason="(erased with the account)").update(reason="")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_audit_data")]
    operations = [migrations.RunPython(store_codes)]
