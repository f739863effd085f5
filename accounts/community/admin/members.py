from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin.players import PlayerAdmin
from accounts.community.selectors import site
from accounts.community.services import members
from accounts.models import Player
from core.admin.operations import Operation

MANAGE_MEMBERS = "accounts.manage_members"

admin.site.unregister(Player)


@admin.register(Player)
class MemberAdmin(PlayerAdmin):
    operations = (
        *PlayerAdmin.operations,
        Operation(
            "remove",
            _("Remove from the site"),
            _(
                "Ends their logins, streams and tokens at once. No invitation or address lets this"
                " account back in. Their results stay."
            ),
            MANAGE_MEMBERS,
            members.remove,
            applies=lambda player: site().members_only and player.membership != "removed",
        ),
        Operation(
            "admit",
            _("Admit"),
            _("Makes them a member, with no invitation or verified address."),
            MANAGE_MEMBERS,
            members.admit,
            applies=lambda player: player.membership != "member",
        ),
    )
