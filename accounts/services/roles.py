"""Who is on the staff. The site is never left without a superuser."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.errors import Refusal

ONLY_SUPERUSER = _("The site would have no superuser left. Make someone else one first.")


def is_only_superuser(player: Player) -> bool:
    superusers = Player.objects.filter(is_superuser=True, is_active=True)
    return list(superusers.filter(membership=Player.Membership.MEMBER)) == [player]


def require_another_superuser(player: Player) -> None:
    """Call it in the transaction that takes `player` away."""
    # Locked, so that two superusers cannot each leave counting on the other.
    superusers = Player.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    list(superusers.select_for_update(no_key=True))
    if is_only_superuser(player):
        raise Refusal(ONLY_SUPERUSER)


@transaction.atomic
def step_down(superuser: Player) -> None:
    require_another_superuser(superuser)
    Player.objects.filter(pk=superuser.pk).update(is_superuser=False)


def update_staff_status(player: Player) -> None:
    """A role is no use without the admin, and the admin none without a role."""
    player.is_staff = player.is_superuser or player.groups.exists()
    player.save(update_fields=["is_staff"])
